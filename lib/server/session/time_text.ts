let format: Intl.DateTimeFormat | undefined;

/** Seconds since 1970 as `2026-03-09 14:05`, in the server's time zone. */
export function timeText(seconds: number): string {
  // Swedish writes dates in the order of ISO 8601.
  format ??= new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "short" });
  return format.format(seconds * 1000);
}
