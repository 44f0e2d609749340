// Verifies a Toolledger export or receipt, following docs/format.md.
// Usage: node verify.mjs FILE SIGNING_PUB [CHECKPOINT...]
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

const must = (holds, why) => { if (!holds) throw new Error(why); };
const read = (path) => new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replaceAll("\r\n", "\n");
const sha256 = (...parts) => parts.reduce((h, part) => h.update(part), createHash("sha256")).digest("hex");
const hex = (text) => Buffer.from(text, "hex");
const base64 = (text) => Buffer.from(text, "base64");
const node = (left, right) => sha256("\x01", hex(left), hex(right));
const split = (size) => 2 ** ((size - 1).toString(2).length - 1);
const only = (object, members) => Object.keys(object).forEach((m) => must(members.includes(m), `unknown member ${m}`));
const field = (text = "") => Buffer.concat([hex(Buffer.byteLength(text).toString(16).padStart(8, "0")), Buffer.from(text)]);
const canonical = (v) => Array.isArray(v) ? `[${v.map(canonical)}]`
  : v && typeof v === "object" ? `{${Object.keys(v).sort().map((k) => `${JSON.stringify(k)}:${canonical(v[k])}`)}}`
  : JSON.stringify(v);
const TEXTS = ["arguments", "result", "error", "reason", "summary", "labels"];

// JSON.parse keeps the last of two members with one name, which would let a file show a value that is not checked.
function parseLine(line) {
  const names = (json) => (json.match(/"(?:[^"\\]+|\\.)*"\s*:?/g) ?? []).filter((s) => s.endsWith(":")).length;
  const value = JSON.parse(line);
  must(names(line) === names(JSON.stringify(value)), "a member is repeated");
  return value;
}

function parseKey(text) {
  const [, name, id, key] = text.trim().match(/^([^+]+)\+([0-9a-f]{8})\+(.+)$/);
  const jwk = { kty: "OKP", crv: "Ed25519", x: base64(key).subarray(1).toString("base64url") };
  return { name, id, key: createPublicKey({ key: jwk, format: "jwk" }) };
}

function parseNote(note, ledger) {
  const text = note.slice(0, note.indexOf("\n\n") + 1);
  const lines = text.split("\n");
  const kind = /^toolledger (head|handover) v1$/.test(lines[0]) ? lines.shift().split(" ")[1] : "checkpoint";
  must(`${lines[0]}/`.startsWith(`${ledger}/`), "a note is of another ledger");
  const [, log = "main", epoch = 1] = lines[0].slice(ledger.length).split("/");
  const signedBy = ({ name, id, key }) => note.slice(text.length).split("\n").some((line) => {
    const signature = base64(line.split(" ")[2] ?? "");
    return line.startsWith(`— ${name} `) && signature.toString("hex", 0, 4) === id && verify(null, Buffer.from(text), key, signature.subarray(4));
  });
  return { kind, log, epoch: Number(epoch), size: Number(lines[1]), root: base64(lines[2]).toString("hex"), last: lines[3], signedBy };
}

function root(leaves, from, size) {
  if (size < 2) return size ? leaves[from] : sha256();
  return node(root(leaves, from, split(size)), root(leaves, from + split(size), size - split(size)));
}

function climb(leaf, index, size, proof) {
  if (size === 1) return proof.length ? "" : leaf;
  const [left, sibling, rest] = [split(size), proof.at(-1) ?? "", proof.slice(0, -1)];
  return index < left ? node(climb(leaf, index, left, rest), sibling) : node(sibling, climb(leaf, index - left, size - left, rest));
}

function checkEntry(line) {
  const { entry, record, content, original } = line;
  only(line, ["entry", "hash", "record", "content", "original", "proof"]);
  must(entry.v === 1 && record.v === 1, "unknown format version");
  must(entry.record_hash === sha256(canonical(record)) && entry.record_id === record.id, `record ${entry.seq} was edited`);
  must(line.hash === sha256("\0", canonical(entry)), `entry ${entry.seq} was edited`);
  only(content ?? {}, ["salt", ...TEXTS]);
  const digest = TEXTS.some((t) => content?.[t]) ? sha256(hex(content.salt), ...TEXTS.map((t) => field(content[t]))) : undefined;
  const isText = (text = "") => text === Buffer.from(text).toString();
  must(!content || /^[0-9a-f]{32}$/.test(content.salt) && TEXTS.every((t) => isText(content[t])) && record.content === digest, `content ${entry.seq} was edited`);
  must(original === undefined || entry.original_hash === sha256(base64(original)), `original ${entry.seq} was edited`);
}

function checkLink({ entry, record, hash }, chains) {
  const chain = record.thread ? `thread ${record.thread}` : `trace ${record.trace ?? ""}`;
  const previous = chains.get(chain) ?? { calls: 0 };
  const calls = previous.calls + (record.kind === "call" ? 1 : 0);
  const [step, source] = record.kind !== "call" ? [] : "step" in record ? [record.step, "declared"] : [calls, "recorded"];
  must(entry.prev_hash === previous.hash && entry.calls === calls && entry.step === step && entry.step_source === source, `link ${entry.seq} is broken`);
  chains.set(chain, { hash, calls });
}

function checkLog({ header, lines }, publicKey, checkpoints) {
  only(header, ["v", "log", "scope", "content", "head", "handovers"]);
  must(header.v === 1 && ["ledger", "log", "thread", "record"].includes(header.scope), "unknown format version");
  const parse = (note) => parseNote(note, publicKey.name);
  const [whole, head, keys, chains] = [["ledger", "log"].includes(header.scope), parse(header.head), [publicKey], new Map()];
  for (const note of (header.handovers ?? []).map(parse)) {
    if (note.kind === "handover" && note.log === header.log && note.signedBy(keys.at(-1))) keys.push(parseKey(note.last));
  }
  const signed = head.kind === "head" ? head.signedBy(keys.at(-1)) : head.kind === "checkpoint" && !whole && keys.some(head.signedBy);
  must(signed && head.log === header.log, "bad signature");
  const erasures = lines.filter((line) => line.record.kind === "erasure");
  lines.forEach((line, i) => {
    const { entry: { seq, original_hash }, record } = line;
    checkEntry(line);
    must(record.kind !== "key_change" || header.handovers?.includes(record.handover), `handover ${seq} is left out`);
    if (whole || header.scope === "thread" && (record.thread || record.trace)) checkLink(line, chains);
    const missing = record.content && !line.content || original_hash && !line.original;
    const erased = () => erasures.some((e) => e.entry.seq > seq && e.record.erasure.entries.some(([first, last]) => first <= seq && seq <= last));
    must(!header.content || !missing || erased(), `content ${seq} is missing`);
    must(whole ? seq === i : seq > (lines[i - 1]?.entry.seq ?? -1) && seq < head.size, `entry ${seq} is out of place`);
    must(whole ? !line.proof : climb(line.hash, seq, head.size, line.proof ?? []) === head.root, `proof ${seq} is wrong`);
  });
  const leaves = lines.map((line) => line.hash);
  must(whole ? leaves.length === head.size && root(leaves, 0, head.size) === head.root : lines.length, "the entries are not those that were signed");
  const cited = lines.filter((line) => line.record.kind === "epoch").map((line) => parse(line.record.epoch.checkpoint));
  for (const known of checkpoints.filter((c) => c.log === header.log)) {
    if (!whole && known.size !== head.size || header.scope === "record" && known.epoch < head.epoch) continue;
    must(known.kind === "checkpoint" && keys.some(known.signedBy), "bad signature on a checkpoint");
    const holds = known.epoch <= head.epoch && known.size <= head.size && known.root === (whole ? root(leaves, 0, known.size) : head.root);
    must(holds || cited.some((c) => (c.epoch - known.epoch || c.size - known.size) >= 0), "rolled back or forked");
  }
  return header.scope === "ledger" ? [...head.last.split(" "), ...checkpoints.map((c) => c.log)] : [];
}

try {
  must(process.argv.length > 3, "usage: node verify.mjs FILE SIGNING_PUB [CHECKPOINT...]");
  const [file, keyText, ...outside] = process.argv.slice(2).map(read);
  const key = parseKey(keyText);
  const checkpoints = outside.flatMap((text) => text.trim().split(/(?<=^— .*\n)(?!— )/m)).map((note) => parseNote(note, key.name));
  const logs = [];
  for (const line of file.split("\n").filter((text) => text.trim()).map(parseLine)) {
    if (line.export) only(line, ["export"]), logs.push({ header: line.export, lines: [] });
    else logs.at(-1).lines.push(line);
  }
  const names = logs.map((log) => log.header.log);
  must(names.length && new Set(names).size === names.length, "there is no log, or one is repeated");
  const named = logs.flatMap((log) => checkLog(log, key, checkpoints));
  named.forEach((name) => must(names.includes(name), `log ${name} is missing`));
  for (const { header, lines } of logs) console.log(`verified: log ${header.log}, scope ${header.scope}, ${lines.length} entries`);
} catch (error) {
  console.error(`not verified: ${JSON.stringify(error.message)}`);
  process.exitCode = 1;
}
