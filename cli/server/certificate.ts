import { generate } from "selfsigned";
import { LOOPBACK } from "./guard.ts";
import { lanAddresses } from "./lan.ts";

/** The kinds of name in X.509. */
const [DNS_NAME, IP_ADDRESS] = [2, 7] as const;

/** A self-signed certificate for this machine's addresses. Its key is never written down. */
export async function makeCertificate(): Promise<{ key: string; cert: string }> {
  const addresses = [LOOPBACK, ...lanAddresses()].map((ip) => ({ type: IP_ADDRESS, ip }));
  const { private: key, cert } = await generate([{ name: "commonName", value: "Mote" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: false },
      { name: "extKeyUsage", serverAuth: true },
      { name: "subjectAltName", altNames: [{ type: DNS_NAME, value: "localhost" }, ...addresses] },
    ],
  });
  return { key, cert };
}
