/**
 * What is known of common programs. A program that is not here is read by convention alone.
 *
 * Lists are words with spaces between them. `a|b` are spellings of one thing, which goes by the
 * last. A flag that ends in `=` takes a value, and one that ends in `?` takes it only unspaced.
 */

export interface Program {
  subcommands?: string;
  /** The subcommands that take another, as `docker compose` does. */
  groups?: string;
  /** By subcommand. Those under `*` hold anywhere, and those under `^` before the subcommand. */
  flags?: Record<string, string>;
  /** The operands that have several spellings. */
  operands?: string;
  /** Its long flags have one dash, so `-name` is no bundle. */
  hasSingleDash?: boolean;
  /** It passes what follows `--` on to another program, so flags there are still flags. */
  passesOn?: boolean;
  /** Any other word in the subcommand's place names a script, or a program of the project. */
  impliesRun?: boolean;
  /** The subcommands that only look at things. */
  reads?: string;
}

const HELP = "-h|--help";
const DRY_RUN = "-n|--dry-run";
const FORCE = "-f|--force";
const PACKAGE_COMMANDS =
  "i|install ci add rm|remove|uninstall up|upgrade|update run-script|run x|exec dlx init create publish " +
  "pack link audit outdated ls|list why view|info config cache version login workspace workspaces";
const PACKAGE_FLAGS =
  `${HELP} -g|--global -D|--dev|--save-dev -y|--yes -s|--silent --registry= --cwd=`;
const CONTAINER_FLAGS =
  "-e|--env= -v|--volume= -p|--publish= -w|--workdir= -u|--user= -h|--hostname= -l|--label= -m|--memory= " +
  "--name= --network= --env-file= --mount= --entrypoint= --platform= --add-host= --cpus= --gpus= " +
  "-i|--interactive -t|--tty -d|--detach -T --rm --no-deps --privileged";

const DOCKER: Program = {
  subcommands:
    "build buildx compose container cp exec image images inspect kill login logs network ps pull push restart " +
    "rm rmi run start stop system tag volume",
  groups: "buildx compose container image network system volume",
  flags: {
    "^": "-H|--host= -c|--context= --config=",
    "*": `${FORCE} -a|--all`,
    "build": "-f|--file= -t|--tag= --build-arg= --target= --platform=",
    "run": CONTAINER_FLAGS,
    "exec": CONTAINER_FLAGS,
    "rm": "-v|--volumes",
    "logs": "-f|--follow -n|--tail=",
    "compose": "-f|--file= -p|--project-name= --profile= --env-file= --project-directory=",
    "compose down": "-v|--volumes -t|--timeout= --rmi=",
    "compose up": "-d|--detach",
    "compose run": CONTAINER_FLAGS,
    "compose exec": CONTAINER_FLAGS,
  },
  reads: "ps images inspect logs",
};

const TERRAFORM: Program = {
  subcommands:
    "apply destroy fmt force-unlock import init output plan show state validate workspace",
  groups: "state workspace",
  flags: { "*": "-var= -var-file= -target= -out= -auto-approve -destroy -h|-help|--help" },
  hasSingleDash: true,
  reads: "output show",
};

const BEADS: Program = {
  flags: {
    "*":
      `${HELP} --db= -C|--directory= --database= -m|--content|--message= -f|--file= -s|--status= ` +
      "-a|--assignee= -r|--reason= --notes= --title= -p|--priority= --author= --actor= --format= " +
      "--dolt-auto-commit= --mem-profile= --lock-timeout=",
  },
};

const PYTHON: Program = { flags: { "*": "-m= -c= -W= -X=" }, passesOn: true };

const SINGLE_DASH: Program = { hasSingleDash: true };

export const PROGRAMS: Record<string, Program> = {
  git: {
    subcommands:
      "add am apply bisect blame branch checkout cherry-pick clean clone commit config diff fetch gc grep help " +
      "init log ls-files ls-tree merge mv pull push rebase reflog remote reset restore rev-parse revert rm show " +
      "stash status submodule switch tag worktree",
    groups: "bisect reflog remote stash submodule worktree",
    flags: {
      "^": "-C= -c= --git-dir= --work-tree= -P|--no-pager",
      "*": `${HELP} -q|--quiet`,
      "add": `-A|--all ${FORCE} -u|--update -p|--patch ${DRY_RUN}`,
      "branch": `-d|--delete ${FORCE} -m|--move -a|--all -D`,
      "checkout": `${FORCE} -b= -B= --orphan= -d|--detach -t|--track`,
      "switch":
        "-f|--discard-changes|--force -c|--create= -C|--force-create= --orphan= -d|--detach -t|--track",
      "clean": `${FORCE} ${DRY_RUN} -e|--exclude= -d -x -X`,
      "commit": "-n|--no-verify -a|--all -m|--message= -F|--file= -C= -c= --author= --date= " +
        "-s|--signoff -S|--gpg-sign? -u|--untracked-files? --amend",
      "init": "-b|--initial-branch=",
      "merge": "-m= -X= -s|--strategy=",
      "pull": "-r|--rebase",
      "push":
        `${FORCE} ${DRY_RUN} -u|--set-upstream -d|--delete -o|--push-option= --repo= --branches|--all --mirror --tags --force-with-lease?`,
      "rebase": "-i|--interactive -x|--exec= --onto=",
      "restore": "-W|--worktree -S|--staged -s|--source= -p|--patch",
      "rm": `${FORCE} ${DRY_RUN} -r --cached`,
      "stash": "-m|--message= -u|--include-untracked",
      "tag": `-d|--delete ${FORCE} -m|--message=`,
      "worktree": `${FORCE} -b=`,
    },
    reads: "blame diff get-url grep help list log ls-files ls-tree reflog rev-parse show status",
  },
  gh: {
    subcommands: "api auth issue pr release repo run search secret workflow",
    groups: "auth issue pr release repo run search secret workflow",
    flags: {
      "*": `${HELP} -R|--repo= -b|--body= -t|--title= -q|--jq= --json=`,
      "api": "-X|--method= -f|--raw-field= -F|--field= -H|--header=",
      "pr create": "-d|--draft -B|--base= -H|--head=",
      "pr merge": "-s|--squash -m|--merge -r|--rebase -d|--delete-branch",
    },
    reads: "search checks diff list status view watch",
  },
  npm: {
    subcommands:
      `${PACKAGE_COMMANDS} access dedupe deprecate dist-tag doctor explain fund org owner ping pkg prune rebuild search token unpublish whoami`,
    groups: "run cache config",
    flags: { "*": `${PACKAGE_FLAGS} ${FORCE} --prefix= -w|--workspace= --package=` },
    passesOn: true,
    impliesRun: true,
    reads: "list info why outdated",
  },
  pnpm: {
    subcommands: `${PACKAGE_COMMANDS} store`,
    groups: "run cache config store",
    flags: { "*": `${PACKAGE_FLAGS} -F|--filter= -C|--dir= -r|--recursive -w|--workspace-root` },
    passesOn: true,
    impliesRun: true,
    reads: "list info why outdated",
  },
  yarn: {
    subcommands: PACKAGE_COMMANDS,
    groups: "run cache config",
    flags: { "*": PACKAGE_FLAGS },
    passesOn: true,
    impliesRun: true,
    reads: "list info why outdated",
  },
  bun: {
    subcommands: `${PACKAGE_COMMANDS} test build pm`,
    groups: "run pm",
    flags: { "*": `${PACKAGE_FLAGS} -F|--filter= -e|--eval= --bun` },
    passesOn: true,
    impliesRun: true,
  },
  pip: {
    subcommands: "install uninstall download freeze list show",
    flags: { "*": `${HELP} -r|--requirement= -e|--editable= -i|--index-url= -U|--upgrade` },
    reads: "freeze list show",
  },
  uv: {
    subcommands: "add build lock pip publish python remove run sync tool venv",
    groups: "pip python tool",
    flags: {
      "*": `${HELP} -w|--with= -p|--python= --project= --directory= --package= --extra= --group= ` +
        "--env-file= --from= --with-requirements=",
    },
  },
  poetry: { subcommands: "add build install lock publish remove run update" },
  bundle: { subcommands: "add exec install update" },
  cargo: {
    subcommands: "add b|build c|check clean clippy fmt install publish r|run t|test update",
    flags: { "*": `${HELP} -p|--package= -F|--features= --manifest-path= --target= -r|--release` },
    passesOn: true,
  },
  go: {
    subcommands: "build clean fmt generate get install list mod run test vet",
    groups: "mod",
    flags: { "*": "-C= -run= -tags= -o= -count= -timeout= -ldflags= -v -race" },
    hasSingleDash: true,
    passesOn: true,
  },
  dotnet: { subcommands: "add build clean ef publish restore run test", passesOn: true },
  make: {
    flags: {
      "*": "-n|--just-print|--dry-run -C|--directory= -f|--file= -j|--jobs? -B|--always-make",
    },
  },
  docker: DOCKER,
  podman: DOCKER,
  kubectl: {
    subcommands:
      "apply auth config create delete describe diff drain edit exec get logs patch rollout run scale",
    groups: "auth config rollout",
    operands:
      "ns|namespaces|namespace po|pods|pod deploy|deployments|deployment svc|services|service no|nodes|node " +
      "cm|configmaps|configmap secrets|secret sts|statefulsets|statefulset pvc|persistentvolumeclaims|persistentvolumeclaim",
    flags: {
      "*": `${HELP} -n|--namespace= --context= --kubeconfig= -f|--filename= -l|--selector= ` +
        "-o|--output= -c|--container= -A|--all-namespaces",
      "logs": "-f|--follow",
    },
    reads: "describe diff get logs",
  },
  helm: {
    subcommands: "install list repo rollback status template delete|uninstall upgrade",
    groups: "repo",
    flags: { "*": `${HELP} -n|--namespace= -f|--values= --set= --kube-context= -i|--install` },
    reads: "list status",
  },
  terraform: TERRAFORM,
  tofu: TERRAFORM,
  prisma: { subcommands: "db generate migrate", groups: "db migrate" },
  rm: { flags: { "*": `-R|-r|--recursive ${FORCE} -i -v -d` } },
  cp: { flags: { "*": `-R|-r|--recursive ${FORCE} -t|--target-directory=` } },
  mv: { flags: { "*": `${FORCE} -t|--target-directory=` } },
  chmod: { flags: { "*": "-R|--recursive" } },
  chown: { flags: { "*": "-R|--recursive" } },
  sed: { flags: { "*": "-i|--in-place? -e|--expression= -f|--file= -r|-E -n" } },
  perl: { flags: { "*": "-i|--in-place? -E|-e|--expression= -p -n -w -l -0? -M?" } },
  truncate: { flags: { "*": "-s|--size=" } },
  rsync: { flags: { "*": `${DRY_RUN} -e|--rsh= --exclude=` } },
  curl: {
    flags: {
      "*":
        "-X|--request= -H|--header= -d|--data= -o|--output= -u|--user= -k|--insecure -s -S -f -L",
    },
  },
  python: PYTHON,
  py: PYTHON,
  node: { flags: { "*": "-e|--eval= -p|--print= -r|--require= --import=" }, passesOn: true },
  sudo: { flags: { "*": "-u|--user= -g|--group= -C= -D= -h= -p=" } },
  doas: { flags: { "*": "-u=" } },
  env: { flags: { "*": "-u|--unset= -C|--chdir=" } },
  timeout: { flags: { "*": "-s|--signal= -k|--kill-after=" } },
  time: { flags: { "*": "-f= -o=" } },
  nice: { flags: { "*": "-n=" } },
  ionice: { flags: { "*": "-c= -n=" } },
  stdbuf: { flags: { "*": "-i= -o= -e=" } },
  watch: { flags: { "*": "-n|--interval=" } },
  exec: { flags: { "*": "-a=" } },
  xargs: { flags: { "*": "-I= -d= -a= -E= -n|--max-args= -P|--max-procs= -L= -s=" } },
  ssh: { flags: { "*": "-i= -p= -o= -l= -F= -J= -L= -R=" } },
  npx: { flags: { "*": "-p|--package= -y|--yes -w|--workspace= --prefix=" } },
  bunx: { flags: { "*": "-p|--package=" } },
  uvx: { flags: { "*": "--from= --with= -p|--python=" } },
  conda: { flags: { "*": "-n|--name= -p|--prefix=" } },
  dotenv: { flags: { "*": "-e= -f= -v=" } },
  tee: { flags: { "*": "-a|--append" } },
  hardwon: {
    subcommands: "add edit forget import restore rules",
    flags: {
      "*":
        `${HELP} --on-command= --on-file= --on-content= --on-prompt= --in= --unless= --branch= --level= --replaces= ` +
        "--bead= --date= --reason= --document= --try= --section= --existing --always --off --purge --personal --restore",
    },
  },
  bd: BEADS,
  br: BEADS,
  find: SINGLE_DASH,
  java: SINGLE_DASH,
  javac: SINGLE_DASH,
  gcc: SINGLE_DASH,
  clang: SINGLE_DASH,
  ffmpeg: SINGLE_DASH,
  openssl: SINGLE_DASH,
  xcodebuild: SINGLE_DASH,
};

/** Other names of a program. Each begins with the same letters, which a rule's quick test needs. */
export const OTHER_NAMES: [form: RegExp, words: string[]][] = [
  [/^python[\d.]+$/, ["python"]],
  [/^pip[\d.]+$/, ["pip"]],
  [/^gradlew$/, ["gradle"]],
  [/^mvnw$/, ["mvn"]],
  [/^docker-compose$/, ["docker", "compose"]],
];

/** These only look at files, or pass on what some file, log or earlier run says. */
export const READERS = new Set(
  ("cat bat tac nl head tail less grep egrep rg ag sed awk cut tr sort uniq wc jq yq diff find fd ls tree stat file " +
    "echo printf cd pushd popd pwd true sleep set test [ which type command date ps lsof du df " +
    "zcat zgrep strings journalctl dmesg hardwon bd br").split(" "),
);
