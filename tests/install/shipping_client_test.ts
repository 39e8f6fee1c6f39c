import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import process from "node:process";
import { VERSION } from "../../lib/support/version.ts";
import { BINARIES, NATIVE_SYSTEM } from "../../scripts/binaries.ts";
import { bash, CLAUDE, claude } from "../clients/claude.ts";
import { comment } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { STRIPE } from "../support/lessons.ts";
import { DIST, findTool, REPOSITORY, test } from "../support/sandbox.ts";
import { assertOneBinary, assertRemembers, IN_REPOSITORY } from "./installed.ts";

function pack(box) {
  return box.output(process.execPath, ["run", "-A", "scripts/package.ts", box.root], IN_REPOSITORY)
    .trim().split("\n");
}

test("the command of make build runs the hooks too", (box) => {
  useBeads(box);
  box.output(`${REPOSITORY}/dist/hardwon`, ["hook", "memory-capture"], {
    input: box.payload(comment("FACT: Alone")),
  });
  assert.deepEqual(box.contents(), ["Alone"]);
});

test("each name runs when it is copied alone, as does each binary of make build", (box) => {
  for (const { name } of BINARIES) {
    const alone = box.path(`../${name}`);
    copyFileSync(`${DIST}/${name}`, alone);
    for (const program of [alone, `${REPOSITORY}/dist/${name}`]) {
      assert.equal(box.output(program, ["--version"]), `${name} ${VERSION}\n`);
    }
  }
});

test(
  "an install from the npm tarballs outlasts npm's cache, and upgrades a running hook",
  async (box) => {
    const packages = pack(box).filter((path) => path.endsWith(".tgz")).flatMap((
      path,
    ) => ["--package", path]);
    const npx = (...args) =>
      box.output(findTool("npx"), ["--offline", "--yes", ...packages, "hardwon", ...args], {
        env: IN_REPOSITORY.env,
      });
    const folder = `${box.home}/.local/bin`;
    assert.match(npx("install"), /\.local\/bin is not on PATH/);
    const running = box.start(`${folder}/auto-recall`, [], { input: null });
    npx("install");
    running.child.stdin.end();
    assert.equal((await running.done).code, 0);
    assertOneBinary(folder);
    box.remove("../home/.npm");
    await assertRemembers(box);
    box.sh(/remove them with: (.*)/.exec(box.output(`${folder}/hardwon`, ["uninstall"]))[1]);
    assert.deepEqual(readdirSync(folder), []);
  },
  { skip: !findTool("npx") },
);

test("the archive is a valid plugin that works with --plugin-dir", async (box) => {
  const [archive] = pack(box);
  const digest = createHash("sha256").update(readFileSync(archive)).digest("hex");
  assert.equal(box.read(`${archive}.sha256`).split(" ")[0], digest);
  assert.ok(statSync(archive).size <= 45e6);
  box.output("tar", ["-xzf", archive, "-C", box.home], IN_REPOSITORY);
  const plugin = `${box.home}/${readdirSync(box.home).find((name) => /^hardwon-/.test(name))}`;
  assertOneBinary(`${plugin}/bin`);
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  box.output(CLAUDE, ["plugin", "validate", "--strict", plugin], { env });
  await assertRemembers(box, ["--plugin-dir", plugin]);
});

test("the plugin from the archive's marketplace recalls, stops a call and offers the skill", async (box) => {
  const [archive] = pack(box);
  box.output("tar", ["-xzf", archive, "-C", box.home], IN_REPOSITORY);
  const folder = `${box.home}/hardwon-${VERSION}-${NATIVE_SYSTEM}`;
  box.hardwon("add", STRIPE);
  box.hardwon("add", "It wakes the watcher", "--on-command", "touch");
  box.remove("../bin/hardwon");
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  box.output(CLAUDE, ["plugin", "marketplace", "add", folder], { env });
  box.output(CLAUDE, ["plugin", "install", "hardwon@hardwon"], { env });
  const model = await claude(box, { MAIN: [bash("touch made"), bash("hardwon --version")] });
  assert.deepEqual(
    [STRIPE, "hardwon stopped this call", `hardwon ${VERSION}`].map((text) =>
      model.counts("MAIN", text)
    ),
    [[1, 1, 1], [0, 1, 1], [0, 0, 1]],
  );
  assert.ok(model.wasSent("hardwon:record-lessons-and-rules"));
  const megabytes = Number.parseInt(
    box.output(findTool("du"), ["-sm", `${box.home}/.claude/plugins`]),
  );
  assert.ok(megabytes < 100, `${megabytes}`);
});

test("the install script takes an address or a path, and refuses a wrong checksum", async (box) => {
  const [archive] = pack(box);
  const [digest] = box.read(`${archive}.sha256`).split(" ");
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith(".tar.gz")
        ? new Response(readFileSync(archive))
        : new Response("", { status: 404 }),
  );
  const address = `http://127.0.0.1:${server.addr.port}/hardwon.tar.gz`;
  const install = (...args) =>
    box.start("/bin/sh", [`${REPOSITORY}/scripts/install.sh`, ...args], {
      env: { PATH: "/usr/bin:/bin" },
    }).done;
  assert.match((await install(address, "0".repeat(64))).stderr, /Nothing was installed/);
  assert.match((await install(`${address}.gone`, digest)).stderr, /could not get/);
  assert.equal(box.has("../home/.local/bin"), false);
  for (const source of [address, archive]) assert.equal((await install(source, digest)).code, 0);
  assertOneBinary(`${box.home}/.local/bin`);
  await assertRemembers(box);
});

test("project scope finds the binaries on PATH", async (box) => {
  box.hardwon("install", "--scope", "project");

  await assertRemembers(box);
});
