/** Where a server listens, as its `Listeners` know it. */
interface Listening {
  readonly host: string;
  readonly publicUrl?: URL;
  readonly plain: { readonly number: number };
  readonly tls?: { readonly number: number };
  readonly web?: { readonly number: number };
}

/** Where the server listens, and what others should type or open if they can reach it. */
export function announcement(
  { host, publicUrl, plain, tls, web }: Listening,
  outwardAddresses: () => string[],
): string[] {
  const page = (host: string) => `${tls ? "https" : "http"}://${host}:${web?.number}/`;
  const own = host.includes(":") ? `[${host}]` : host;
  const outward = host === "0.0.0.0" || host === "::" ? outwardAddresses() : [];
  const ways = outward.flatMap((address) => [
    `mugClient ${address}:${plain.number}`,
    ...tls ? [`mugClient --tls ${address}:${tls.number}`] : [],
    ...web && !publicUrl ? [page(address)] : [],
  ]);
  return [
    `Listening on ${own}:${plain.number}`,
    ...tls ? [`TLS on ${own}:${tls.number}`] : [],
    ...web ? [`Web client at ${page(own)}`] : [],
    ...[...ways, ...publicUrl ? [publicUrl] : []].map((way) => `Others can join with: ${way}`),
  ];
}
