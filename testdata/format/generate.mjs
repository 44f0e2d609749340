// Prints vectors.json from the definitions in docs/format.md, with none of the Go code.
import { createHash, createHmac, createPrivateKey, createPublicKey, hkdfSync, sign } from "node:crypto";

const sha256 = (...parts) => parts.reduce((h, part) => h.update(part), createHash("sha256")).digest();
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const range = (n) => [...Array(n).keys()];
const field = (text = "") => Buffer.concat([Buffer.from(Buffer.byteLength(text).toString(16).padStart(8, "0"), "hex"), Buffer.from(text)]);
const sorted = (_, v) => v?.constructor === Object ? Object.fromEntries(Object.keys(v).sort().map((k) => [k, v[k]])) : v;
const canonical = (value) => JSON.stringify(value, sorted);

const auditKey = "an audit key for test vectors, and for nothing else";
const expanded = Buffer.from(hkdfSync("sha256", auditKey, "", "toolledger audit key v1", 132));
const keyed = (bytes, form) => hex(createHmac("sha256", expanded.subarray(32, 64)).update(sha256(bytes)).update(form).digest().subarray(0, 16));
const exact = (value) => ({ value, digest: `jcs:${keyed(canonical(JSON.parse(value)), "jcs")}` });
const inexact = (value, kept) => ({ value, digest: `json:${keyed(kept, "jcs")}~${keyed(canonical(JSON.parse(value)), "jcs")}` });
const raw = (value) => ({ value, digest: `raw:${keyed(value, "raw")}` });
const digests = [
  exact('{ "b": [1.0, 1e21, true], "a": "\\u00e9\\n" }'),
  exact('{"\\ufb33":1,"\\ud83d\\ude00":2}'),
  inexact('{"z": 1, "account": 9007199254740993}', '{"account":9007199254740993,"z":1}'),
  inexact('{"b": 2, "a": 0, "b": 1}', '{"a":0,"b":2,"b":1}'),
  raw("plain text"),
  raw('{"cut":"of'),
  { value: "shortened…", partial: true, digest: `part:${keyed("shortened…", "part")}` },
];

const contents = [
  { salt: hex(range(16)), arguments: '{"order":7}', result: "naïve ✓" },
  { salt: hex(range(16).reverse()), arguments: "a", result: "b", error: "c", reason: "d", summary: "e", labels: '{"f":"g"}' },
].map((content) => {
  const texts = ["arguments", "result", "error", "reason", "summary", "labels"].map((name) => field(content[name]));
  return { content, digest: hex(sha256(Buffer.from(content.salt, "hex"), ...texts)) };
});

const trace = hex(range(16).map((i) => i + 1));
const records = [
  { kind: "call", thread: "t", trace, span: trace.slice(0, 16), tool: "refund <\u2028é\t>", start: "2027-01-02T09:00:00.123456789Z", duration_ns: 1500000,
    arguments: digests[0].digest, content: contents[0].digest, key: hex(expanded.subarray(128)), cost: 1e-7, redacted: { phone: 2, email: 1 } },
  { kind: "decision", thread: "t", decision: "approve", approval: { approver: "dana", basis: "per_call", expires: "2027-01-02T10:00:00Z" }, content: contents[1].digest },
  { kind: "call", trace, step: 0, flags: ["inferred", "log"] },
  { kind: "call", thread: "t" },
  { kind: "context", trace, user: "u" },
  { kind: "started", thread: trace },
  { kind: "erasure", erasure: { by: "privacy", entries: [[0, 1]], reason: "asked", selector: "thread t" } },
].map((record, i) => ({ v: 1, id: `01a3a9c4-5e7a-7b21-8c3d-00000000000${i}`, ...record }));

const chains = new Map();
const entries = records.map((record, seq) => {
  const chain = record.thread ? `thread ${record.thread}` : `trace ${record.trace}`;
  const entry = {
    v: 1, seq, record_id: record.id, record_hash: hex(sha256(canonical(record))), recorded_at: `2027-01-02T09:00:0${seq}.120000Z`,
    prev_hash: chains.get(chain)?.hash, calls: (chains.get(chain)?.calls ?? 0) + (record.kind === "call" ? 1 : 0),
    original_hash: seq === 0 ? hex(sha256("an age file")) : undefined,
  };
  if (record.kind === "call") Object.assign(entry, { step: record.step ?? entry.calls, step_source: "step" in record ? "declared" : "recorded" });
  const hash = hex(sha256("\0", canonical(entry)));
  chains.set(chain, { hash, calls: entry.calls });
  return { record: canonical(record), record_hash: entry.record_hash, entry: canonical(entry), hash };
});

const leaves = entries.map((e) => Buffer.from(e.hash, "hex"));
const halves = (list) => [list.slice(0, 2 ** Math.ceil(Math.log2(list.length) - 1)), list.slice(2 ** Math.ceil(Math.log2(list.length) - 1))];
const root = (list) => list.length < 2 ? list[0] ?? sha256() : sha256("\x01", ...halves(list).map(root));
function proof(list, index) {
  if (list.length === 1) return [];
  const [left, right] = halves(list);
  return index < left.length ? [...proof(left, index), hex(root(right))] : [...proof(right, index - left.length), hex(root(left))];
}
const trees = range(leaves.length + 1).map((size) => leaves.slice(0, size))
  .map((list) => ({ size: list.length, root: hex(root(list)), proofs: list.map((_, i) => proof(list, i)) }));

const name = "example.com/vectors";
function signer(seed) {
  const pkcs8 = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), seed]);
  const key = createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });
  const typed = Buffer.concat([Buffer.of(1), Buffer.from(createPublicKey(key).export({ format: "jwk" }).x, "base64url")]);
  const id = sha256(`${name}\n`, typed).subarray(0, 4);
  const note = (text) => `${text}\n— ${name} ${Buffer.concat([id, sign(null, Buffer.from(text), key)]).toString("base64")}\n`;
  return { seed: hex(seed), public_key: `${name}+${hex(id)}+${typed.toString("base64")}`, note };
}
const [signing, next] = [signer(Buffer.from(range(32))), signer(Buffer.from(range(32).reverse()))];
const notes = [["main", 1, name], ["east", 1, `${name}/east`], ["main", 2, `${name}/main/2`]].map(([log, epoch, origin]) => {
  const body = `${origin}\n${leaves.length}\n${root(leaves).toString("base64")}\n`;
  return {
    log, epoch, logs: ["east", "main"], checkpoint: signing.note(body), head: signing.note(`toolledger head v1\n${body}east main\n`),
    handover: signing.note(`toolledger handover v1\n${body}${next.public_key}\n`),
  };
});

console.log(JSON.stringify({
  audit_key: { text: auditKey, id: hex(expanded.subarray(128)) }, digests, contents, entries, trees, signing, next_public_key: next.public_key, notes,
}, null, 2));
