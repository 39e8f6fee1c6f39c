import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { readFailures } from "../../lib/failure/read.ts";
import { lessonsForFailure, quoteScore } from "../../lib/search/rank/by_failure.ts";
import { lessonsNaming } from "../../lib/search/rank/by_file.ts";
import { lessonsForPrompt } from "../../lib/search/rank/by_prompt.ts";
import { shortened } from "../../lib/session/render.ts";
import { FAILURES } from "../fixtures/failures.ts";
import { contentsOf, withLessons } from "../support/index.ts";
import { RESET, SHOP, STRIPE } from "../support/lessons.ts";
import { table } from "../support/table.ts";

const DOCKER = "Docker is not needed here";
const MOVED = "no such file or directory: apps/web/src => the shell is there already";
const BUMP = "Never bump version strings by hand";
const THAI = "ฐานข้อมูลต้องสำรองก่อนย้ายระบบทุกครั้ง";
const SPANISH = "Sí, por eso la pasarela de pago rechaza los reembolsos parciales";
const JAPANESE = "商品画像のキャッシュを消してから続けてください";
const STORED = [
  ...SHOP,
  THAI,
  SPANISH,
  JAPANESE,
  { type: "must-check", content: BUMP },
  "Opened file handles leak in the IDE runner",
  "Coupons are matched exactly",
  "Astro's release 7.0 renames 8 options",
  "Да, это так, но миграция всё равно блокирует заказы",
  `The proxy drops idle sockets" && git push origin zanzibar-quokka`,
  "A refund event can arrive late, after the customer has closed the account and left a review of the shop",
];

table("a prompt brings only the lessons that it is about", [
  ["Why do Stripe webhooks arrive twice for one event?", [STRIPE]],
  ["I get ECONNRESET, see https://example.com/errors#econnreset", [RESET]],
  ["bump the version", [BUMP]],
  ["ต้องสำรองฐานข้อมูลไหม", [THAI]],
  ["¿por qué falla la pasarela de pago?", [SPANISH]],
  ["商品画像のキャッシュが古い", [JAPANESE]],
  ["<ide_opened_file>The user opened the file a.ts in the IDE</ide_opened_file> thanks", []],
  ["do EXACTLY what I said", []],
  ["cut the 0.7.8 release", []],
  ["続けてください", []],
  ["sí, por eso", []],
  ["да, это так", []],
  ["look at zanzibar-quokka", []],
  [`${FAILURES.map(([, error]) => error).join(" ")} and the search for invoices`, []],
], (text) => withLessons(STORED, (index) => contentsOf(lessonsForPrompt(index, text))));

const explained = (lessons, command, output) =>
  withLessons(
    [...SHOP, ...lessons],
    (index) =>
      contentsOf(
        lessonsForFailure(index, readFailures({ command, output, outcome: "failed" })[0]),
      ),
  );

for (const [command, output, paraphrase] of FAILURES) {
  Deno.test(`a quote of its error explains ${command}, and silences other words`, () => {
    const quote = `${output.split("\n")[0]}: ask the platform team`;
    const others = FAILURES.map(([, , text]) => text).filter((text) => text !== paraphrase);
    assert.deepEqual(
      explained([quote, ...others], command, `Exit code 1\nStarting\n${output}`),
      [quote],
    );
  });
}

Deno.test("most lessons that give the cause in other words are found too", () => {
  const paraphrases = FAILURES.map(([, , text]) => text);
  const missed = [];
  for (const [command, output, text] of FAILURES) {
    if (!(explained(paraphrases, command, output)).includes(text)) missed.push(command);
  }
  assert.deepEqual(missed, []);
});

table("a failure brings only the lessons that explain it", [
  ["Error: cannot open /srv/stripe/webhooks/event.json", [
    "Stripe webhooks land in /srv/stripe/webhooks/event.json",
  ], []],
  ["error: Cannot find module 'left-pad'", ["Cannot find module 'sharp' means a rebuild"], []],
  ...[
    "bash: docker: command not found",
    "bash: line 1: docker: command not found",
    "/bin/sh: 1: docker: not found",
    "(eval):1: command not found: docker",
    "zsh: command not found: docker",
  ].map((error) => [error, [DOCKER], [DOCKER]]),
  ["(eval):cd:1: no such file or directory: apps/web/src", [MOVED], [MOVED]],
  ["(eval):cd:1: no such file or directory: apps/api/src", [MOVED], []],
  ["error: cargo was killed", ["cargo publishes from the release job"], []],
  ["error: linker for the sandbox is missing", [
    `The linker ${"takes flags and ".repeat(12)}runs in a sandbox`,
  ], []],
  ["cache miss, executing a1\nerror: out of disk", ["cargo has a cache miss before executing"], []],
  ["error: linker `cc` not found", [
    "linker `cc` not found: install gcc",
    "cargo picks its linker late",
  ], ["linker `cc` not found: install gcc"]],
], (output, lessons) => explained(lessons, "cargo build", output));

const BRAIN = "Every fresh checkout requires `brain init` before any other step";
const OSSL = "ERR_OSSL_EVP_UNSUPPORTED goes away under Node 16";

table("an error's own remedy or a bare code does not make a lesson fit", [
  ["brain sync", "Brain not configured. Run: brain init", [
    "brain keeps its notes in .brain",
    BRAIN,
  ], [BRAIN]],
  ["npm start", "Error: digital envelope routines\n  code: 'ERR_OSSL_EVP_UNSUPPORTED'", [OSSL], [
    OSSL,
  ]],
], (command, output, lessons) => explained(lessons, command, output));

table("a lesson is tied only to an error that it quotes", [
  [
    'It fails with "Cannot find module @shop/core" until core is built',
    "error: Cannot find module '@shop/core' from '/a/b.ts'",
    true,
  ],
  ["Cannot find module '@shop/core' => build it", "error: Cannot find module '@shop/web'", false],
  [
    "Request failed with status code 401 => log in",
    "Error: Request failed with status code 401",
    true,
  ],
  [
    "Request failed with status code 401 => log in",
    "Error: Request failed with status code 503",
    false,
  ],
  ["cargo has no linker in the slim image", "error: linker `cc` not found", false],
], (lesson, error) => quoteScore(lesson, error) > 0);

table(
  "a file brings the lessons that name it",
  [
    ["Amounts in src/billing/ are cents", "src/billing/tax/rate.ts", true],
    ["Name them tests/test_*.py or pytest skips them", "tests/test_cart.py", true],
    ["Name them tests/test_*.py or pytest skips them", "tests/helpers.py", false],
    [{ content: "Amounts are cents", files: ["billing"] }, "billing/tax.ts", true],
    ["Never commit .env to the repository", ".env", true],
    ["Staging reads its secrets from Vault, and not from .env", ".env", false],
    ["The linter runs on everything in src/ before a push", "src/cart.ts", false],
  ],
  (given, path) =>
    withLessons([given], (index) => (lessonsNaming(index, tmpdir(), path)).length > 0),
);

Deno.test("a shortened lesson keeps the word that found it", () => {
  const text = shortened(
    `The relay ${"pool ".repeat(200)}gives ECONNRESET then`,
    600,
    "ECONNRESET",
  );
  assert.match(text, /^The relay .*… .*gives ECONNRESET then$/);
  assert.ok(text.length <= 600);
});
