import assert from "node:assert/strict";
import { failed, passed, sessionStart, subagentStart, transcriptRows } from "../support/events.ts";
import { SHOP, STRIPE } from "../support/lessons.ts";
import { STORE, test, toLines } from "../support/sandbox.ts";

const BOTH = ["auto-recall", "memory-capture"];
const NO_CORE = "error: Cannot find module '@shop/core' from '/home/ann/shop/a.ts'";
const OWN_WORDS =
  'Tests fail with "Cannot find module @shop/core" in a fresh checkout. Run make build first';
const NO_SHEET = "error: the glyph sheet is not baked";

const send = (box, event, options) => box.hook(BOTH, event, options).context;
const opening = (box, session_id, options) =>
  send(box, sessionStart("startup", { session_id }), options);

test("a trap opens sessions, subagents and compacted contexts, in place of the newest lessons", (box) => {
  box.seed(...SHOP);
  assert.match(opening(box, "s0"), /newest lessons/);
  send(box, failed("bun test", NO_CORE));
  box.hardwon("add", OWN_WORDS);
  const [{ id }] = box.recall("fresh checkout");
  const events = [
    sessionStart("startup", { session_id: "s2" }),
    subagentStart(),
    sessionStart("compact"),
  ];
  for (const context of events.map((event) => send(box, event))) {
    assert.ok(
      context.includes(`Run make build first (id ${id})`) && !context.includes(STRIPE),
      context,
    );
  }
  assert.match(
    send(box, failed("bun test", NO_CORE, { session_id: "s2" })),
    /Run make build first/,
  );
});

test("a lesson that was there before its error becomes a trap, and no hook changes the store", (box) => {
  box.seed(OWN_WORDS, ...SHOP);
  box.commit();
  send(box, failed("bun test", NO_CORE));
  assert.match(opening(box, "s2"), /^Errors that earlier sessions[^]*make build/);
  assert.equal(box.git("status", "--porcelain"), "");
});

test("a trap reaches a fresh clone on another machine", (box) => {
  box.seed();
  for (const session_id of ["s1", "s2"]) send(box, failed("bun test", NO_CORE, { session_id }));
  box.hardwon("add", OWN_WORDS);
  assert.equal(box.stored()[0].error.sessions, 2);
  box.append(STORE, toLines(SHOP.map((content) => ({ content, ts: 2_000_000_000 }))));
  box.commit();
  box.git("clone", "-q", ".", "../clone");
  const env = { HOME: box.path("../other-home") };
  const start = sessionStart("startup", { cwd: box.path("../clone") });
  assert.match(send(box, start, { env }), /^Errors that earlier sessions[^]*make build/);
});

test("a lesson that only shares words with an error is no trap, however often that error comes", (box) => {
  box.seed("The GitHub API token for the Cloudflare worker could not resolve the repository zone");
  const error = "gh: Could not resolve to a Repository with the name 'shop/web' in the GitHub API";
  for (const session_id of ["s1", "s2", "s3"]) {
    send(box, failed("gh api graphql", error, { session_id }));
  }
  box.hardwon("add", "The repository name that gh resolves comes from the origin remote");
  assert.doesNotMatch(opening(box, "s4"), /Errors that earlier sessions/);
  assert.deepEqual(box.stored().map(({ error }) => error), [undefined, undefined]);
});

test("the opening's last line shows the form of a lesson about an error", (box) => {
  box.seed(...SHOP);
  assert.match(opening(box, "s1").split("\n").at(-1), /"ERROR => remedy"/);
});

test("traps leave the lessons of the branch their place", (box) => {
  box.seed(STRIPE, ...Array.from({ length: 16 }, (_, at) => storedTrap(longTrap(at), at)));
  box.git("switch", "-qc", "stripe-webhooks");
  assert.match(opening(box, "s1"), /^Errors that earlier sessions[^]*Stripe webhooks arrive twice/);
});

test("a fork is no earlier session", (box) => {
  box.seed();
  const rows = toLines(transcriptRows({ cwd: box.project }));
  const inTranscript = (session_id) => ({
    session_id,
    transcript_path: box.write(`../${session_id}.jsonl`, rows),
  });
  send(box, failed("make", NO_SHEET, inTranscript("s1")));
  assert.equal(send(box, failed("make", NO_SHEET, inTranscript("s2"))), "");
  // Without a transcript, a fork is taken to go on with the last conversation.
  send(box, sessionStart("fork", { session_id: "s3" }));
  assert.equal(send(box, failed("make", NO_SHEET, { session_id: "s3" })), "");
  assert.match(send(box, failed("make", NO_SHEET, { session_id: "s4" })), /earlier session/);
});

const longTrap = (at) =>
  `error: the sheet${at} of the ${"large ".repeat(12)}atlas is not baked => run make bake${at}, ${
    "and then wait for it, ".repeat(6)
  }and so on`;

const storedTrap = (content, at) => ({ content, error: { id: `1-${at}`, sessions: 2 } });
const shortTrap = (at) => `error: sheet${at} is not baked => run make bake${at}, and so on`;

for (const [trap, count, shown] of [[shortTrap, 20, 16], [longTrap, 4, 4], [longTrap, 20, 15]]) {
  test(`of ${count} traps of ${trap(0).length} characters, ${shown} open a session with their whole remedies`, (box) => {
    box.seed(...Array.from({ length: count }, (_, at) => storedTrap(trap(at), at)));
    const context = opening(box, "s1");
    assert.deepEqual({
      whole: context.match(/and so on \(id/g).length,
      listed: context.match(/\(id /g).length,
      fits: context.length <= 4000,
    }, { whole: shown, listed: shown, fits: true });
  });
}

test("a lesson is stored with the error that it quotes first", (box) => {
  box.seed();
  const tsc =
    "a.ts(1,2): error TS2307: Cannot find module '@shop/core' or its corresponding type declarations.";
  for (const session_id of ["a", "b", "c", "d", "e"]) {
    send(box, failed("bun test", NO_CORE, { session_id }));
  }
  for (const session_id of ["f", "g"]) send(box, failed("tsc", tsc, { session_id }));
  box.hardwon("add", `error: Cannot find module '@shop/core' => build first. tsc says: ${tsc}`);
  box.hardwon("add", `${tsc} => build the types first`);
  assert.deepEqual(box.stored().map(({ error }) => error.sessions), [5, 2]);
});

test("a trap counts as avoided only once its session has run a command", (box) => {
  box.seed({ content: OWN_WORDS, error: { id: "1-0", sessions: 2 } });
  const avoided = () => JSON.parse(box.hardwon("stats", "--json")).outcomes.traps_avoided;
  opening(box, "s1");
  const atStart = avoided();
  send(box, passed("ls"));
  assert.deepEqual({ atStart, afterWork: avoided() }, { atStart: 0, afterWork: 1 });
});
