import assert from "node:assert/strict";
import * as fc from "fast-check";
import { redact, REDACTED } from "../../lib/secrets/redact.ts";
import { fixtureRows, table } from "../support/table.ts";

// All values are made up. A form has § where its secret stands.
const TOKEN = "a8Kq2LmZ9xT4vB7nR1cY5wE3";
const TOKEN_FORMS = [
  "set API_KEY=`§` first",
  "**API key:** §",
  "| token | § |",
  "`TOKEN`: **§**",
  "deploy --token §",
  "deploy --api-key=§ now",
  "RAILS_MASTER_KEY=§",
  "SECRET_KEY_BASE: §",
  "Authorization: token §",
  'curl -H "X-Api-Key: §"',
  "ENV STRIPE_SECRET §",
  "aws configure set aws_secret_access_key §",
  "The staging token is §.",
  "the API key for staging is `§`",
  "//registry/:_authToken=§",
  "GET /v1?access_token=§&limit=2",
  '{\\"client_secret\\":\\"§\\"}',
  "API_KEY_STAGING=§",
  "AccountKey=§;EndpointSuffix=core",
  'os.environ["SERVICE_KEY"] = "§"',
  "'token' => '§'",
];
const PASSWORD_FORMS = [
  "ALTER USER app PASSWORD '§';",
  "CREATE USER app IDENTIFIED BY '§'",
  "the password is §",
  "Password: §",
  "<password>§</password>",
  "Server=db;Pwd=§;Timeout=5",
  "PGPASSWORD=§ psql",
  "DB_PASS=§",
  "`DB_PASSWORD=§`, then restart",
  "docker login -u me -p § hub",
  "--password '§'",
  'setPassword("§")',
  "密码是§，请保密",
  "we changed the password to §.",
];
const LOOK_ALIKES = [
  "render_pass=shadow",
  'showPassword="false"',
  "imagePullSecret: regcred-us-east-1",
  "login(user, password=new_value)",
  "login(user, password=given)",
  "password_file=/run/secrets/db1",
  "TOKEN=${{ secrets.GITHUB_TOKEN }}",
  "max_tokens=4096",
  "the password is required",
  "The password is sha256-hashed",
  "cache key: v2-deps-9fceb02d0ae598e9",
  "password: z.string().min(8)",
  'password: "must be 8 characters"',
  "mkdir -p build/x86 && ssh -p 2222 host",
  "docker run -u 1000:1000 app",
  "mysql -P 3306 -p shop",
  "secretName: tls-cert-2024",
  "token: ClassDeclaration",
  "PWD=/srv/app2",
  "API_KEY=sk-...",
  "API_KEY=your_api_key_here",
  "password=<your password>",
  "key=lambda x: x[0]",
  "--token $CI_JOB_TOKEN",
  "publicKey: 9fceb02d0ae598e95dc970b7",
  "autocomplete password: 'current-password'",
];

const cases = [
  ...TOKEN_FORMS.map((form) => [form, TOKEN]),
  ...PASSWORD_FORMS.flatMap((form) => [[form, "Zq7fake9Lm"], [form, "Summer2024"]]),
];

Deno.test("a secret is replaced in each form, and nothing around it", () => {
  const masked = cases.map(([form, secret]) => redact(form.replace("§", secret)));
  const wrong = masked.filter((text, at) => text !== cases[at][0].replace("§", REDACTED));
  assert.deepEqual(wrong, []);
});

Deno.test("look-alikes stay as typed", () => {
  assert.deepEqual(LOOK_ALIKES.filter((text) => redact(text) !== text), []);
});

Deno.test("97% of random passwords are replaced whole", async () => {
  const character = fc.noBias(fc.integer({ min: 33, max: 126 })).map((code) =>
    String.fromCharCode(code)
  );
  const passwords = await fc.sample(fc.string({ unit: character, minLength: 16, maxLength: 16 }), {
    seed: 45,
    numRuns: 1000,
  });
  const missed = passwords.filter((text) =>
    redact(`Set DB_PASSWORD=${text} first`) !== `Set DB_PASSWORD=${REDACTED} first`
  );
  assert.ok(missed.length <= 30, missed.join(" "));
});

const CASES = fixtureRows("secrets.jsonl");

table(
  "a secret in a lesson's sentence gives way to the marker",
  CASES.filter(({ secret }) => secret).map(({ text, secret }) => [text, secret, true]),
  (text, secret) => !redact(text).includes(secret) && redact(text).includes(REDACTED),
);

table(
  "a sentence that only speaks of a secret stays as written",
  CASES.filter(({ secret }) => !secret).map(({ text }) => [text, text]),
  redact,
);

table("emphasis and placeholders are told from secrets", [
  ["**Database password preservation:** kept in .secrets on reinstall", false],
  ["*Admin password rotation:* every month", false],
  ["Put NOTION_TOKEN=ntn_your_token_here into the example file", false],
  ["Set SLACK_TOKEN=xoxb-your-bot-token first", false],
  ["**The password is Tr0ub4dor&3** on staging", true],
  ["Set DB_PASSWORD=mind-your-manners first", true],
], (text) => redact(text) !== text);
