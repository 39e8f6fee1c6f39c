/**
 * How little a stem says in software English, in tenths: 1 for one that every project uses all the
 * time. Counted from public agent sessions and commit messages; docs/hooks.md has the source.
 * They are texts by first letter, since building a map of them all would slow every recall.
 */
const ORDINARY_STEMS: Record<string, string> = {
  a: `
    abl:7 abort:8 absent:7 absolut:8 abstract:4 accent:9 accept:5 access:5 accessor:9 accident:7
    accord:9 account:7 accumul:8 accur:9 accuraci:8 achiev:7 acquir:8 acquisit:9 across:4 act:9
    action:2 activ:5 actual:4 ad:3 adapt:7 add:2 addit:5 addition:6 addon:8 address:5 adjust:8
    admin:9 ado:6 adopt:8 advanc:8 advisori:9 affect:6 afterward:7 ag:8 agent:2 aggreg:7 aggress:9
    agnost:8 ago:8 agre:7 ahead:7 ai:3 al:8 algorithm:9 alia:7 alias:8 align:6 alloc:8 allow:5
    allowlist:8 alon:8 alongsid:6 alreadi:3 alter:8 altern:6 alwai:4 ambigu:8 amend:9 amp:7
    ampcod:8 analys:9 analysi:6 analyt:8 analyz:7 ancestor:8 anchor:7 android:7 anim:8 annot:8
    anonym:9 anoth:5 ansi:9 answer:7 anthrop:8 anyth:6 anywai:8 anywher:7 apart:8 api:4 apikei:9
    app:2 appear:4 append:7 appl:9 appli:4 applic:6 approach:4 appropri:6 approv:6 arbitrari:9
    arch:9 archetyp:7 architectur:6 archiv:7 area:7 arg:6 argocd:9 argument:7 arm:8 around:6
    arrai:5 arriv:8 arrow:7 articl:9 artifact:5 ascii:9 ask:3 aspect:8 assert:5 assess:9 asset:8
    assign:7 assigne:9 assist:7 associ:9 assum:9 assumpt:8 astro:9 async:8 atom:8 attach:3 attack:9
    attempt:6 attr:8 attribut:7 audit:5 augment:8 aurora:9 auth:5 authent:6 author:6 authorit:9
    auto:4 autom:7 automat:4 av:9 avail:5 avoid:4 await:8 awar:7 axio:9 azur:8`,
  b: `
    back:4 backend:5 backfil:7 background:7 backoff:9 backup:7 backward:6 bad:9 badg:7 banner:8
    bar:6 bare:7 base:4 basecommit:8 baselin:7 basenam:9 bash:5 basic:6 batch:6 bd:4 bead:4 bear:9
    bearer:8 becam:9 becom:6 begin:8 behav:8 behavior:5 behaviour:8 behind:7 belong:7 bench:7
    benchmark:6 benefit:8 besid:9 best:6 beta:8 better:5 beyond:9 bg:9 big:7 bin:7 binari:6 bind:7
    biom:7 bit:7 blame:9 blank:8 blob:5 block:4 blocker:8 bodi:6 bold:9 bonu:9 bool:9 boolean:8
    boot:8 bootstrap:7 border:9 bot:9 bottom:3 bound:7 boundari:7 box:5 br:6 brace:8 brainstorm:8
    branch:2 brand:8 break:5 breakdown:9 bridg:8 brief:8 bring:8 broader:9 broke:8 broken:6 brows:9
    browser:5 bu:9 bucket:8 budget:7 buffer:8 bug:5 buggi:8 build:3 builder:6 built:6 builtin:8
    bulk:9 bullet:9 bump:4 bun:2 bunch:7 bundl:6 button:4 bv:9 bypass:7 byte:6`,
  c: `
    ca:9 cach:5 calcul:7 call:4 callback:6 caller:7 camel:9 camelcas:9 canari:8 cancel:8 candid:7
    canon:6 cap:6 capabl:8 captur:6 card:4 care:8 cargo:6 carri:6 cascad:9 case:4 cast:8 cat:8
    catalog:8 catch:6 categori:7 caught:8 caus:5 cd:5 center:9 central:7 certain:7 cfg:8 cgo:9
    chain:6 challeng:8 chang:2 changelog:4 changeset:6 channel:8 char:7 charact:4 chart:8 chat:7
    chatgpt:8 check:2 checklist:8 checkout:7 checkpoint:4 checksum:9 cherri:9 child:7 children:7
    chines:9 chip:9 choic:8 choos:4 chore:4 chrome:7 chunk:6 ci:4 cid:9 cipher:9 circuit:9 cj:8
    claim:7 clarifi:7 clariti:8 class:5 classif:8 classifi:7 claud:2 claudeprojectdir:9 claus:8
    clean:4 cleaner:8 cleanli:8 cleanup:6 clear:5 clearer:8 clearli:8 cli:3 click:3 client:6 clip:9
    clippi:6 clock:9 clone:5 close:4 closur:8 cloud:5 cloudflar:7 cluster:9 cmd:6 co:8 cod:9 code:1
    codebas:6 codegen:7 coderabbit:9 codex:6 coher:9 cold:9 collaps:6 collect:6 collis:8 colon:8
    color:5 column:5 com:3 combin:7 combo:8 come:6 comma:7 command:3 comment:2 commit:1 common:6
    commun:7 compact:6 compar:4 comparison:6 compat:5 compil:6 complet:4 complex:6 complianc:8
    compon:3 compos:7 composit:8 compound:8 comprehens:5 compress:8 comput:6 concaten:9 concept:7
    concern:8 concis:4 conclus:9 concret:4 concurr:7 condens:6 condit:6 confid:8 config:4
    configpath:9 configur:5 confirm:4 conflict:5 conform:7 confus:7 connect:6 consid:6 consider:8
    consist:5 consol:8 consolid:5 const:4 constant:6 constraint:6 construct:7 constructor:8
    consum:6 consumpt:8 contain:4 content:2 context:1 continu:4 contract:6 contradict:9 contribut:8
    contributor:8 control:6 conveni:9 convent:6 convers:6 convert:6 cooki:9 coordin:8 copi:5
    copilot:4 core:5 corpu:8 correct:4 correctli:4 corrupt:8 cortex:9 cost:6 count:5 counter:9
    coupl:8 cover:5 coverag:5 cp:9 cpu:9 cr:7 crash:7 crate:7 crawl:7 creat:2 createdat:8
    creation:6 creator:9 credenti:7 credit:9 criteria:8 criterion:8 critic:5 crlf:9 cross:6
    crypto:9 css:8 csv:7 cta:8 ctx:8 curat:9 curl:8 current:2 cursor:7 curv:9 custom:5 cut:7
    cutov:9 cwd:7 cyan:9 cycl:7`,
  d: `
    daemon:8 dai:7 daili:9 danc:8 danger:6 dark:8 darwin:8 dash:8 dashboard:6 data:4 databas:5
    dataset:7 date:6 datetim:8 db:5 ddl:7 de:9 dead:6 debounc:9 debt:9 debug:4 decid:6 decim:9
    decis:5 declar:6 decod:8 decor:9 dedic:7 dedup:7 dedupl:6 deep:8 deepen:9 def:7 default:4
    defect:9 defens:8 defer:6 defin:5 definit:6 degrad:9 delai:9 deleg:7 delet:4 deliber:8
    delimit:8 deliv:8 deliveri:9 delta:9 demand:9 demo:8 demot:9 deni:8 dep:5 depend:3 dependabot:9
    deploi:6 deploy:6 deprec:7 depth:8 deriv:6 desc:8 describ:7 descript:4 deseri:9 design:5
    desktop:6 despit:8 destin:9 destroi:9 destruct:7 detach:8 detail:2 detect:5 determin:7
    determinist:7 dev:3 develop:6 devic:8 devop:9 di:9 diagnos:9 diagnost:7 diagram:8 dialog:8
    diamond:9 dict:8 diff:4 differ:4 digest:8 dimens:8 dir:5 direct:3 directli:5 directori:2
    dirti:6 disabl:5 discard:6 disclosur:9 disconnect:9 discov:6 discover:9 discoveri:6 discrimin:9
    discuss:6 disk:7 dismiss:9 dispatch:6 displai:3 dist:6 distinct:6 distinguish:7 distribut:7
    diverg:8 dn:8 doc:3 docker:6 dockerfil:8 docstr:8 doctor:6 document:3 dolt:6 dom:7 domain:6
    done:4 dont:5 dot:8 doubl:7 down:5 download:6 downstream:8 dp:9 draft:9 drag:8 drain:9 drift:7
    drive:8 driven:7 driver:9 drop:5 dropdown:9 dry:8 dsl:9 dto:8 dual:9 due:7 dump:9 duplic:5
    durabl:9 durat:7 dynam:7`,
  e: `
    earli:6 earlier:8 easi:6 easier:7 echo:8 edg:6 edit:5 editor:7 effect:6 effici:9 effort:8
    either:6 element:6 elev:9 elicit:9 elimin:7 els:5 elsewher:7 email:3 emb:8 embed:7 emit:6
    empti:4 en:7 enabl:5 encod:7 encount:8 encrypt:8 end:4 endpoint:6 enforc:6 engin:5 english:9
    enhanc:6 enough:6 enrich:9 enrol:9 ensur:3 ent:8 enter:7 enterpris:9 entir:3 entiti:8 entri:4
    entrypoint:9 enum:7 enumer:9 env:5 envelop:9 environ:6 ephemer:8 epic:6 equal:8 equival:6
    ergonom:9 err:7 error:2 es:8 escap:6 eslint:8 especi:6 essenti:9 est:8 establish:8 estim:8 et:8
    eval:5 evalu:3 even:5 event:6 eventu:8 ever:8 everi:4 everyth:5 everywher:8 evid:7 evolut:7
    exact:2 exactli:6 exampl:3 exce:9 exceed:8 except:7 exclud:6 exclus:8 exec:8 execut:4
    executor:8 exercis:7 exhaust:8 exist:2 exit:2 exitcod:8 expand:5 expans:8 expect:5 expens:8
    experi:8 expir:8 explain:5 explan:7 explicit:5 explicitli:7 explor:8 export:5 expos:6 express:8
    extend:7 extens:5 extern:7 extra:7 extract:5 extractor:9`,
  f: `
    face:7 fact:8 factori:9 fail:3 failur:4 fairli:7 fake:8 fall:6 fallback:5 fals:5 famili:8 far:7
    fast:7 faster:9 fastmcp:9 fatal:9 feat:3 featur:4 feed:9 feedback:3 feel:5 fell:9 fenc:9
    fetch:5 few:7 field:4 figur:7 file:1 filenam:7 filepath:8 filesystem:8 fill:7 filter:5 final:6
    find:4 finder:9 fine:6 finish:6 fire:6 firefox:9 firmwar:8 first:4 fit:8 five:8 fix:2 fixtur:6
    flag:4 flake:6 flaki:7 flash:9 flat:7 flatten:9 fleet:9 flexibl:8 flight:8 flip:8 float:9
    floor:8 flow:5 flush:8 fmt:8 fn:6 focu:7 focus:7 fold:8 folder:4 follow:2 font:9 foo:9 footer:7
    forc:6 forev:9 forget:8 fork:8 form:6 format:4 formatt:8 formula:8 forward:6 found:5 foundat:8
    four:7 fr:8 fragil:9 fragment:9 frame:7 framework:7 free:6 freez:9 frequent:8 fresh:5
    friendli:8 front:9 frontend:3 frontmatt:8 frozen:9 fs:9 full:2 fulli:6 function:4 funnel:9
    fuse:8 futur:5 fuzz:8`,
  g: `
    ga:9 gain:8 gap:5 gate:5 gatewai:8 gemini:5 gener:2 genuin:8 geometri:9 get:2 gh:6 gi:9 git:2
    gitattribut:9 gitbranch:8 github:3 gitignor:3 give:6 given:7 glob:7 global:6 gm:9 go:3 goal:5
    goe:8 golangci:9 golden:9 gone:8 good:6 googl:7 goreleas:9 got:5 govern:8 gpt:7 grace:8
    gracefulli:8 grade:8 graph:6 graphql:7 great:5 green:7 grep:8 grid:9 group:6 grow:9 gsd:9 gt:9
    guarante:8 guard:5 guardrail:9 guess:7 guid:6 guidanc:5 guidelin:7 gv:8 gz:9`,
  h: `
    haiku:7 half:8 hand:7 handl:4 handler:5 handoff:8 hang:8 happen:5 har:6 hard:6 hardcod:7
    harden:6 harder:8 hardwar:9 harmless:8 hash:5 hatch:9 head:6 header:4 headless:8 heal:9
    health:7 healthi:9 heavi:9 height:8 held:9 help:3 helper:5 herm:8 hero:8 heurist:8 hex:8
    hidden:6 hide:7 hierarchi:7 high:6 highlight:9 hint:6 histor:8 histori:4 hit:7 hoist:9 hold:6
    home:1 homebrew:9 honest:9 honor:8 hook:4 hope:9 horizont:7 host:6 hot:9 hour:9 hover:9 howev:6
    html:7 http:3 hub:4 human:7 hybrid:9 hygien:9 hyphen:9`,
  i: `
    icon:3 id:3 idea:6 idempot:7 ident:6 identifi:5 idl:6 idx:8 ignor:6 imag:4 imagin:8 immedi:4
    impact:5 impl:8 implement:2 implic:8 import:4 improv:5 includ:4 incomplet:8 inconsist:7
    incorrect:8 incorrectli:8 increas:7 increment:8 indent:9 independ:6 index:4 indic:5 indirect:5
    individu:6 infer:8 infinit:7 inflat:8 info:6 inform:6 infrastructur:7 ingest:7 inherit:8 init:6
    initi:5 inject:6 inlin:4 inner:8 inprogress:9 input:5 insert:5 insid:3 insight:6 inspect:6
    inspir:9 instal:4 instanc:6 instead:4 instruct:2 intact:8 integ:9 integr:5 intent:7 intention:8
    interact:6 intercept:9 interfac:6 intermedi:8 intern:5 interpol:9 interrupt:9 interv:9
    introduc:7 invalid:6 invari:8 inventori:8 investig:7 invis:8 invit:8 invoc:6 invok:6 involv:8
    io:6 ip:8 ipf:9 irrelev:8 isaac:8 iso:8 isol:7 issu:2 issuetyp:9 item:5 iter:7`,
  j: `
    java:9 jest:8 jj:8 jmagar:9 job:4 join:8 journal:7 jq:8 js:5 json:3 jsonl:2 judg:9 juliangrub:9
    jump:8 junit:9 justif:9 justifi:7 jwt:7`,
  k: `
    kb:9 keep:4 kei:3 kept:7 kernel:9 keyboard:8 keyword:8 kill:8 kind:6 kit:8 knob:9 know:5
    knowledg:7 known:6 kw:8`,
  l: `
    lab:9 label:6 lack:8 land:5 lang:9 languag:4 larg:6 larger:8 largest:9 last:5 latenc:9 later:6
    latest:5 launch:8 lavra:6 layer:6 layout:5 lazi:8 ld:9 lead:7 leader:8 leaf:8 leak:8 learn:6
    least:8 leav:6 ledger:8 left:3 legaci:6 len:9 length:6 lenient:9 less:8 lesson:8 let:2 letter:9
    level:5 leverag:7 li:8 lib:7 librari:7 licens:9 lifecycl:7 light:8 lightweight:8 like:1 limit:6
    line:2 linear:6 link:4 lint:2 linux:7 list:3 listen:8 lite:7 liter:7 littl:8 live:5 llm:6
    load:4 loader:8 loc:8 local:4 localhost:6 locat:5 lock:5 lockfil:8 log:3 logger:8 logic:4
    login:6 logo:9 long:6 longer:6 look:4 lookup:7 loop:6 loopback:9 lose:8 loss:9 lost:7 lot:6
    low:6 lower:9 lowercas:8 ls:9`,
  m: `
    mac:3 machin:6 maco:7 made:6 main:2 maintain:7 mainten:8 major:7 make:3 malform:8 manag:5
    mani:3 manifest:6 manual:3 map:4 mark:5 markdown:5 marker:7 market:8 marketplac:7 mask:8
    master:6 match:4 materi:7 math:9 matrix:7 matter:8 max:6 maximum:8 mayb:5 mcp:5 md:2 mean:5
    meaning:8 meant:6 meanwhil:8 measur:7 mechan:8 median:9 medium:6 mem:9 member:9 memori:5
    mention:5 menu:8 merg:4 mermaid:9 messag:2 met:9 meta:7 metadata:3 method:5 metric:7 mi:9 mid:8
    middlewar:8 migr:9 migrat:4 mileston:9 min:8 mind:8 minim:5 minimum:9 minor:7 minu:8 minut:8
    mirror:6 mislead:7 mismatch:7 miss:4 mistak:8 mix:7 mk:9 mkdir:8 ml:6 mm:9 mo:8 mobil:9 mock:7
    mod:6 modal:8 mode:2 model:5 modif:7 modifi:3 modul:5 monitor:9 monolith:9 monoton:8 mount:7
    move:5 ms:8 msg:9 much:6 multi:6 multipl:5 mutabl:9 mutat:6 mutual:9 mv:8 mx:9 mypi:9`,
  n: `
    name:3 namespac:8 narrow:7 nativ:6 natur:7 nav:8 navig:6 near:7 necessari:6 need:2 neg:8
    neither:8 nest:7 net:8 network:7 neutral:9 never:5 new:2 newer:9 newest:9 newlin:9 next:5 nf:8
    nightli:8 nil:7 nix:6 nixo:7 nixpkg:7 node:5 nodej:9 nodemodul:8 nois:8 nolint:9 non:5 none:7
    normal:6 note:4 noth:6 notic:7 notif:7 now:3 npm:6 npx:8 nt:8 null:6 nullabl:8 num:9 number:5
    numer:8`,
  o: `
    oauth:8 object:5 observ:7 obsolet:9 obviou:8 obvious:6 occur:7 off:6 offer:9 offici:8 offlin:8
    offset:8 often:8 oidc:9 ok:2 okai:5 old:6 older:8 omit:7 on:3 onboard:7 oncomplet:9 onlin:9
    onto:8 op:7 opaqu:8 open:4 openai:8 openapi:8 openclaw:9 opencod:7 openspec:8 oper:5 opt:8
    optim:7 option:4 oracl:9 orchestr:7 order:5 org:6 organ:8 origin:5 orm:8 orphan:7 os:6 other:7
    otherwis:3 otp:6 out:4 outcom:8 outdat:6 output:3 outsid:7 over:5 overal:9 overflow:9
    overhead:8 overlai:8 overlap:7 overrid:6 overview:9 overwhelm:8 overwrit:8 overwritten:8 own:8
    owner:8 ownership:8`,
  p: `
    pack:7 packag:4 pad:9 page:4 pagin:9 paid:9 pair:7 palett:7 panel:7 panic:8 paragraph:9
    parallel:3 param:6 paramet:7 parameter:8 paren:9 parent:5 parenthes:9 pariti:6 pars:5 parser:6
    part:6 parti:8 partial:7 pass:3 password:8 past:5 pat:9 patch:5 path:3 pattern:4 paus:9
    payload:7 pdf:8 peer:9 penalti:8 pencil:8 pend:7 per:4 percent:9 perf:7 perform:7 period:9
    perman:8 permiss:6 persist:5 person:7 phantom:7 phase:3 phrase:8 pi:7 pick:7 picker:8 pid:8
    pill:8 pin:6 pip:9 pipe:8 pipelin:5 pkg:7 place:3 placehold:7 plai:8 plain:7 plan:2 planner:8
    platform:6 player:8 playwright:8 pleas:3 plu:7 plugin:4 pm:9 png:9 pnpm:7 point:4 pointer:6
    polici:7 polish:8 poll:8 pollut:9 pool:8 poor:8 pop:8 popul:7 popup:7 port:6 portabl:9
    portion:8 posit:6 possibl:5 post:5 postgr:7 potenti:6 power:6 pr:2 practic:7 pre:5 preced:8
    predict:7 prefer:6 prefix:4 preflight:8 prepar:8 prerequisit:9 presenc:9 present:6 preserv:5
    press:7 pretti:8 prettier:9 prevent:5 preview:8 previou:7 previous:6 primari:6 prime:7 primit:8
    principl:7 print:6 prior:7 priorit:9 prioriti:6 privat:6 pro:7 probabl:6 probe:7 problem:5
    proce:6 procedur:9 process:5 prod:9 produc:4 product:5 profil:7 program:8 programmat:9
    progress:5 project:4 promis:8 promot:6 prompt:3 proof:8 prop:9 propag:6 proper:6 properli:5
    properti:7 propos:7 prose:7 protect:8 protobuf:9 protocol:8 prove:8 proven:8 provid:4 provis:9
    proxi:6 prrt:8 prune:7 pub:9 public:5 publish:4 pull:5 pure:7 purpos:7 push:4 put:8 py:5 pypi:9
    pyproject:8 pytest:8 python:6`,
  q: `
    ql:8 qualiti:6 queri:5 question:5 queu:7 queue:9 quick:5 quickli:8 quickstart:9 quiet:9 quit:7
    quot:7`,
  r: `
    rabbit:9 race:8 railwai:8 rain:7 rais:7 ran:6 random:6 randomli:8 rang:7 rank:7 ratchet:9
    rate:7 rather:6 ratio:9 rational:7 raw:6 reach:7 reachabl:8 react:6 read:2 readabl:8 readdir:9
    reader:6 readi:6 readm:5 real:5 realli:6 reason:7 rebas:6 rebuild:6 recal:6 recalcul:8 receiv:6
    recent:6 recip:8 recogn:9 recommend:6 reconcil:8 record:4 recov:9 recoveri:7 recreat:9 recur:9
    recurs:8 red:8 redact:2 reddit:8 redirect:7 reduc:6 reduct:9 redund:6 ref:6 refactor:4 refer:4
    referenc:6 refin:8 reflect:6 refresh:6 refus:8 regardless:7 regener:7 regex:7 regist:6
    registr:8 registri:6 regress:4 regular:8 reject:6 rel:6 relat:5 relationship:8 relax:9 releas:3
    relev:6 reli:8 reliabl:7 reload:8 reloc:9 remain:5 remedi:9 rememb:6 remind:9 remot:6 remov:3
    renam:4 render:4 reopen:9 reorder:9 repair:8 repeat:6 replac:4 replai:9 repli:8 repo:3
    repoint:9 report:5 repositori:3 repro:9 reproduc:8 republish:8 req:7 request:4 requir:4
    research:6 reserv:8 reset:6 resolut:6 resolv:4 resourc:7 respect:7 respond:7 respons:6 rest:7
    restart:8 restor:6 restrict:8 restructur:8 result:4 resum:6 retain:8 retir:8 retri:6 retriev:7
    return:4 reus:6 reusabl:8 reveal:9 revers:8 revert:6 review:3 revis:9 rewind:9 rewrit:6
    rewritten:9 rfc:9 rgb:9 rich:8 rid:8 rig:8 right:4 ring:9 rippl:8 risk:7 rm:9 robust:8 roi:9
    role:6 roll:9 rollup:8 roo:9 root:4 rotat:9 round:6 roundtrip:9 rout:4 router:8 row:5 rpc:9
    rs:5 rubric:9 ruff:8 rule:4 run:1 runbook:8 runner:6 runtim:5 rust:5 rustfmt:9`,
  s: `
    safari:8 safe:6 safeti:6 sai:6 said:8 sampl:8 sanit:7 satisfi:7 save:3 saw:8 scaffold:9
    scalar:8 scale:8 scan:6 scannabl:8 scanner:9 scenario:7 schedul:8 schema:4 scheme:9 scope:5
    score:6 scorer:8 scrape:8 scratch:8 screen:7 screenshot:9 script:4 scroll:8 sdk:7 search:5
    second:5 secondari:6 secret:6 section:3 secur:5 sed:9 see:4 seed:8 seem:5 segment:9 select:4
    selector:8 self:6 semant:6 semver:6 send:3 sens:6 sensit:8 sent:7 sentenc:6 sentinel:8 seo:9
    separ:5 sequenc:7 sequenti:7 serd:8 serial:7 serv:6 server:5 servic:5 session:3 sessionid:9
    sessionstart:8 set:2 setup:5 sever:3 sh:5 sha:4 shadow:6 shape:6 share:3 shell:6 shift:9 shim:9
    ship:6 short:7 shortcut:9 shorter:8 shoudl:9 show:3 shown:7 shutdown:9 sibl:8 side:6 sidebar:7
    sidecar:8 sign:6 signal:7 signatur:7 signific:8 silenc:9 silent:5 similar:7 simpl:5 simpler:7
    simplest:8 simplifi:6 simul:8 sinc:4 singl:4 sit:9 site:6 situat:9 six:8 size:5 skeleton:9
    skill:3 skip:4 slash:8 slice:8 slide:9 slightli:7 slim:9 slot:8 slow:8 slug:8 small:6 smoke:7
    snake:9 snakecas:9 snapshot:6 snippet:2 social:8 socket:8 soft:8 sole:9 solut:7 solv:8
    somehow:7 someon:4 someth:5 somewher:7 sorri:8 sort:6 sound:7 sourc:4 space:6 span:6 spawn:7
    spec:6 special:8 specif:2 specifi:6 speed:8 spin:8 split:5 spread:8 sprint:9 sq:7 sql:7
    sqlite:7 src:2 ssh:8 ssl:9 stabil:8 stabl:7 stack:7 stage:5 stai:5 stale:5 stall:9 stamp:8
    standalon:8 standard:5 star:8 start:2 startup:7 stat:6 state:3 statement:8 static:7 statu:4
    status:8 statuslin:8 stderr:7 stdin:7 stdio:8 stdout:7 step:4 stick:8 still:3 stop:5 storag:6
    store:4 stori:9 str:8 strateg:8 strategi:4 stream:7 strengthen:8 strict:6 string:3 strip:6
    stripe:8 struct:7 structur:4 stub:7 stuck:7 studio:7 style:4 sub:6 subact:8 subag:7
    subcommand:7 subdirectori:7 subfield:9 subject:8 submit:5 subprocess:8 subscrib:9 subscript:7
    subsequ:8 subset:9 substitut:8 substr:9 subtl:8 subtyp:9 succe:7 success:6 successfulli:8
    suffici:8 suffix:8 suggest:2 suit:6 sum:7 summar:6 summari:4 summaris:9 supabas:8 super:9
    supersed:7 suppli:8 support:5 suppos:8 suppress:7 sure:5 surfac:5 surviv:8 svg:8 swallow:8
    swap:8 sweep:8 switch:6 symbol:8 symlink:8 sync:4 synchron:7 syntax:7 synthesi:9 synthet:8
    system:2 systemd:9`,
  t: `
    tab:7 tabl:4 tackl:8 tag:4 tail:8 tailscal:9 take:3 talk:8 tap:8 tar:7 tarbal:8 target:2 task:3
    tauri:8 tdd:9 te:9 team:7 tech:8 technic:6 telemetri:9 tell:9 temp:6 templat:6 temporari:7
    term:8 termin:7 terminolog:9 test:2 testabl:9 text:4 th:8 that:8 theme:7 themselv:8 therefor:9
    thin:8 thing:5 think:3 third:7 though:6 thought:7 thread:6 three:5 threshold:7 throughout:9
    throughput:9 throw:7 thumb:7 ti:9 tier:6 tighten:8 time:4 timelin:8 timeout:6 timestamp:6
    titl:6 tl:9 tmp:4 tmpdir:9 toast:9 todai:8 todo:5 togeth:6 toggl:7 token:4 told:3 toler:8
    tombston:9 toml:6 took:9 tool:4 toolchain:9 toolkit:9 top:5 total:5 touch:7 toward:9 trace:8
    track:5 tracker:8 trade:8 trail:7 trailer:8 trait:8 transact:9 transcript:2 transfer:9
    transform:9 transient:8 transit:6 translat:9 transport:8 travers:7 treat:7 tree:5 trend:9 tri:7
    triag:9 trigger:5 trim:7 trip:8 troubleshoot:8 true:4 truli:7 truncat:8 trust:8 truth:8 try:4
    ts:3 tsc:9 tsconfig:8 tsx:3 ttl:8 tty:9 tui:6 tune:9 tupl:8 turborepo:8 turn:6 twice:7 two:4
    tx:9 txt:7 ty:9 type:3 typecheck:4 typeorm:8 typescript:4`,
  u: `
    ui:4 un:8 unabl:8 unavail:8 unblock:9 unbound:9 unchang:5 uncheck:9 uncondition:8 undefin:6
    under:5 understand:5 undici:9 unexpect:8 unfortun:8 unicod:9 unif:8 unifi:6 uninstal:9 union:7
    uniqu:7 unit:6 unix:9 unknown:6 unless:3 unlik:7 unlock:9 unmount:9 unnecessari:7 unreach:8
    unrel:3 unsaf:9 unset:8 untouch:9 untrack:8 untrust:8 unus:6 unwrap:9 up:2 updat:2 upgrad:6
    upload:6 upsert:8 upstream:7 uri:9 url:4 us:2 usabl:8 usag:5 useless:9 user:1 userid:9 usual:8
    utc:8 util:5 uuid:6 uv:7 ux:6`,
  v: `
    valid:4 valu:5 var:5 variabl:6 variant:7 variou:7 vault:9 vec:9 vector:7 vendor:8 verb:8
    verbatim:9 verbos:6 vercel:8 verdict:9 verif:2 verifi:2 version:3 vertic:9 video:9 view:5
    viewer:6 viewport:9 violat:8 visibl:4 visual:5 vite:8 vitest:8 vm:8 void:7 voyag:6 vs:5 vu:9
    vulner:9`,
  w: `
    wai:4 wait:6 walk:7 wall:9 want:3 warm:9 warn:5 watch:8 watermark:9 wave:8 weak:9 web:5
    websit:8 websocket:8 week:8 weekli:9 weight:8 weird:6 well:5 went:9 what:8 whatev:9 wheel:9
    whenev:9 whitespac:9 whole:6 whose:7 wide:8 widen:9 width:8 win:7 window:6 wipe:8 wire:5 wisp:8
    within:6 without:4 wonder:7 word:6 work:2 workaround:8 worker:6 workflow:5 workspac:2 worktre:6
    world:7 worth:8 wrangler:7 wrap:5 wrapper:6 write:4 writefil:8 writer:7 written:6 wrong:6
    wrote:9 ws:7 www:7`,
  x: `
    xml:7 xxx:8`,
  y: `
    yaml:5 ye:4 yeah:4 yet:7 yml:6 youtub:9 yu:9`,
  z: `
    zero:6 zf:8 zip:9 zod:9 zone:9`,
};

/** From 0.1 to 0.9. Undefined for a stem that is not ordinary. */
export function ordinaryWeight(stem: string): number | undefined {
  const entries = ORDINARY_STEMS[stem.charAt(0)] ?? "";
  const label = ` ${stem}:`;
  const at = entries.indexOf(label);
  return at < 0 ? undefined : Number(entries.charAt(at + label.length)) / 10;
}
