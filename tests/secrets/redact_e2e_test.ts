import assert from "node:assert/strict";
import { SECRET_PATTERNS } from "../../lib/secrets/shapes.ts";
import { comment, sessionStart } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { CHECKPOINT, lesson, STORE, test, toLines } from "../support/sandbox.ts";

// Made up, and put together here so that no scanner takes this file for a leak.
const noise = (length) => "q7Zr4Kx9Tb2Wm5Vc8Ld3".repeat(9).slice(0, length);
const GITHUB = `ghp_${noise(36)}`;

/** For each pattern of the table: a text, and the secret that stands at its @. */
const SECRETS = {
  "password assignment": ["Set DB_PASSWORD=@ first", "hunter2-91x"],
  "password flag": ["Run mysql --password @ -h db", "hunter2-92x"],
  "token assignment": ['Send {"api_key": "@"}', noise(24)],
  "user and password flag": ["Run curl -u admin:@ localhost", "hunter2-94x"],
  "user and password": ["Log in as admin / @ there", "hunter2-98x"],
  "joined password flag": ["Run mysql -uroot -p@ shop", "hunter2-95x"],
  "short password flag": ["Run sshpass -p '@' ssh db", "hunter2-96x"],
  "other password flag": ["Run redis-cli -a @ ping", "hunter2-97x"],
  "password flag after a user flag": ["Run twine upload -u ci -p @ dist", "hunter2-81x"],
  "password in a DSN": ["Use app:@@tcp(db:3306)/shop", "hunter2-82x"],
  "piped password": ["Run echo @ | podman login --password-stdin", "hunter2-83x"],
  "OpenSSL's password": ["Run openssl pkcs12 -passin pass:@ -export", "hunter2-84x"],
  "webhook address": ["Post to https://discord.com/api/webhooks/@", `12/${noise(30)}`],
  "secret argument": ["Run vault login @ first", noise(20)],
  "signed address": ["Get https://example.com/a?sv=1&sig=@", noise(30)],
  "key in a URL": ["Clone https://@@example.com/shop", noise(30)],
  "password in a URL": ["Use postgres://app:@@db.internal/shop", "hunter2-93x"],
  "bearer token": ["Send Authorization: Bearer @ along", noise(30)],
  "basic credentials": ["Send Authorization: Basic @ along", `${noise(22)}==`],
  "AWS key id": ["The id is @.", `AKIA${noise(16).toUpperCase()}`],
  "Google API key": ["Maps needs @ here", `AIza${noise(35)}`],
  "prefixed token": ["令牌是@请保密", GITHUB],
  "JSON web token": ["The cookie is @", `eyJ${noise(12)}.eyJ${noise(12)}.${noise(12)}`],
  "private key": ["Key: @", `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${noise(64)}`],
  "a token in hex": ["Shopify takes @", `shpat_${"a1b2".repeat(8)}`],
};

const NO_SECRETS = [
  "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "The tenant is 123e4567-e89b-12d3-a456-426614174000",
  "Set PASSWORD=$DB_PASSWORD, token=${API_TOKEN} and Bearer $TOKEN",
  "const password = req.body.password; token = getToken(user1234567)",
  "password: string is required, and so is password = os.environ['DB']",
  "postgres://user:<password>@host and Bearer authentication",
  "Пароль не хранится; 密码不保存; كلمة المرور; 👩‍💻 ﬁ Ａ",
];

test("every kind of secret is replaced by a marker, and nothing around it", (box) => {
  assert.deepEqual(SECRET_PATTERNS.filter(({ name }) => !SECRETS[name]), []);
  for (const [text, secret] of Object.values(SECRETS)) {
    const report = box.hardwon("add", `FACT: ${text.replace("@", secret)}`);
    assert.match(report, /replaced by \[REDACTED\]/, text);
    assert.equal(box.contents().at(-1), text.replace("@", "[REDACTED]"));
  }
  assert.doesNotMatch(box.read(STORE), /hunter2|q7zr4/i);
});

test("hashes, UUIDs, variables, code and every script stay as typed", (box) => {
  for (const text of NO_SECRETS) box.hardwon("add", `FACT: ${text}`);
  assert.deepEqual(box.contents(), NO_SECRETS);
});

test("capture, import and checkpoint redact too, and so does the log", (box) => {
  const { notice } = box.hook("memory-capture", comment(`FACT: ${GITHUB} opens the repository`));
  assert.match(notice, /a secret was redacted .* bd still holds the original/);
  const foreign = lesson({ key: GITHUB.toLowerCase(), content: GITHUB, extra: [{ note: GITHUB }] });
  assert.match(
    box.hardwon("import", box.write("../in.jsonl", toLines([foreign]))),
    /redacted in 1/,
  );
  box.hardwon("checkpoint", `Next, use ${GITHUB}`);
  assert.equal(box.read(CHECKPOINT), "Next, use [REDACTED]\n");
  useBeads(box);
  box.write("../bin/bd", `#!/bin/sh\necho 'refused ${GITHUB}' >&2; exit 1`);
  box.hook("auto-recall", sessionStart());
  assert.deepEqual(box.logged("fault"), ["bd list failed: refused [REDACTED]"]);
  assert.equal(box.stored().length, 2);
  assert.doesNotMatch(box.read(STORE), /q7zr4/i);
});

test("a secret that straddles the cut at 16 KB leaves no part behind", (box) => {
  box.hook("memory-capture", comment(`FACT: ${"x ".repeat(8170)}${GITHUB} ${"y ".repeat(99)}`));
  assert.match(box.contents()[0], /x \[REDACTED\] [y ]+\[cut at 16 KB\]$/);
});
