import { InputError } from "../../base/errors.ts";
import { decodeText } from "../../base/decode.ts";
import { readBytes } from "./files.ts";

/** How DER starts: a sequence, and its length in one byte or after a count of up to four. */
const [SEQUENCE, LONG_LENGTH] = [0x30, 0x80];
const CONVERTERS = { CERTIFICATE: "x509", "PRIVATE KEY": "pkey" };

/** The text of a file that holds a certificate or a key in PEM. Anything else is an `InputError`. */
export function readPem(path: string, label: keyof typeof CONVERTERS): string {
  const bytes = readBytes(path, "certificate or key");
  const isWhole = bytes[1] === bytes.length - 2;
  if (
    bytes[0] === SEQUENCE && (isWhole || (bytes[1] > LONG_LENGTH && bytes[1] <= LONG_LENGTH + 4))
  ) {
    throw new InputError(
      `${path} is in a binary format, DER or PKCS #12, and PEM is needed. To convert DER: ` +
        `openssl ${CONVERTERS[label]} -inform der -in FILE -out FILE.pem`,
    );
  }
  const text = decodeText(bytes, path);
  if (text.includes(`${label}-----`)) return text;
  throw new InputError(`${path} holds no ${label.toLowerCase()}: it has no BEGIN ${label} line`);
}
