/**
 * How little a stem says in software English, in tenths: 1 for one that every project uses all the
 * time. Counted from public agent sessions and commit messages; docs/recall.md has the method.
 */
export const ORDINARY_STEMS: Record<number, string> = {
  1: `
    code commit context file home like run user`,
  2: `
    action add agent app branch bun chang check claud comment content creat current detail
    directori error exact exist exit fix follow full gener get git implement instruct issu jsonl
    let line lint main md messag mode need new ok plan pr read redact set snippet specif src start
    suggest system target test transcript up updat us verif verifi work workspac`,
  3: `
    ad ai alreadi ask attach bottom build cli click com command compon depend dev direct displai
    doc document email ensur entir evalu exampl fail feat feedback frontend github gitignor go
    help http icon id insid json kei left list log mac make mani manual metadata modifi name now
    on otherwis output parallel pass path phase place pleas prompt releas remov repo repositori
    review save section send session sever share show skill state still string take task think
    told ts tsx type unless unrel version want`,
  4: `
    abstract across actual alwai api appear appli approach auto automat avoid back base bd bead
    block bump button call card case changelog charact checkpoint choos chore ci clean close
    compar complet concis concret config confirm const contain continu copilot correct correctli
    data debug default delet descript diff differ done empti end entri everi execut failur featur
    field find first flag folder format function handl header histori hook hub imag immedi import
    includ index inlin instal instead job keep languag link load local logic look map match merg
    migrat miss note open option out packag page pattern per plugin point prefix produc project
    provid publish push record refactor refer regress renam render replac request requir resolv
    result return right root rout rule schema script see select sha sinc singl skip someon sourc
    statu step store strategi structur style summari sync tabl tag text time tmp token tool true
    try two typecheck typescript ui url valid visibl wai without write ye yeah`,
  5: `
    accept access activ addit address allow anoth arrai artifact assert audit auth avail backend
    bash behavior better blob box break browser bug cach caus cd class clear clone cloud color
    column compat comprehens configur conflict consist consolid copi core count cover coverag
    critic custom databas db decis defin dep design detect dir directli disabl dont down drop
    duplic edit els enabl engin env eval even everyth expand expect explain explicit export extens
    extract fallback fals feel fetch filter flow found fresh futur gap gate gemini goal got great
    guard guidanc handler happen hash helper identifi impact improv indic indirect initi input
    insert integr intern item js know land last latest layout level live locat lock manag mark
    markdown mayb mcp mean memori mention method minim model modul move multipl never next node
    non number object okai oper order origin over parent pars past patch persist pipelin possibl
    post pre preserv prevent problem process product progress properli public pull py queri
    question quick readm real relat remain report row rs runtim rust scope search second secur
    seem separ server servic setup sh silent simpl size someth split stage stai stale standard
    stop submit support sure surfac thing three todo top total track tree trigger unchang under
    understand usag util valu var view visual vs warn web well wire workflow wrap yaml`,
  6: `
    addition ado affect align alongsid altern analysi anyth applic appropri approv architectur arg
    around attempt authent author backward bar basic batch becom benchmark best binari bodi br
    broken builder built bundl byte callback canon cap captur cargo carri catch chain changeset
    chunk cleanup client clippi cmd codebas codex collaps collect come common compact comparison
    compil complex comput condens condit connect consid constant constraint consum contract
    control convent convers convert cost creation cross danger dashboard date dead decid declar
    dedupl defer definit deploi deploy deriv desktop develop dirti discard discov discoveri
    discuss dispatch dist distinct docker doctor dolt domain download earli easi edg effect either
    element emit endpoint enforc enhanc enough environ epic equival escap especi event exactli
    exclud expos fall final fine finish fire fixtur flake fn forc form forward free fulli gh give
    global good graph group guid har hard harden head hidden high hint hold host howev idea ident
    idl ignor independ individu info inform init inject insight inspect instanc interact interfac
    invalid invoc invok io kind known label larg later lavra layer learn leav legaci length limit
    linear llm localhost login long longer loop lot low machin made manifest master max meant
    medium mirror ml mod much multi mutat nativ navig necessari nix normal noth npm null obvious
    off old org os otp outdat overrid param pariti parser part permiss pin platform pointer port
    posit potenti power prefer present previous primari print prioriti privat probabl proce promot
    propag proper proxi python qualiti ran random rather raw react reader readi realli rebas
    rebuild recal receiv recent recommend reduc redund ref referenc reflect refresh regist
    registri reject rel relev rememb remot repeat research reset resolut respons restor resum
    retri reus revert rewrit role round runner safe safeti sai scan score secondari secret self
    semant semver sens sentenc serv shadow shape shell ship side sign simplifi site small snapshot
    sort space span spec specifi stat storag strict strip sub success suit summar switch technic
    temp templat though thread tier timeout timestamp titl togeth toml transit tui turn undefin
    unifi unit unknown unus upgrad upload uuid ux variabl verbos viewer voyag wait weird whole
    window within word worker worktre wrapper written wrong yml zero`,
  7: `
    abl absent accident account achiev adapt afterward aggreg agre ahead alia amp analyz anchor
    android answer anywher append archetyp archiv area argument arrow assign assist attribut autom
    awar backfil background backup badg bare baselin behind belong bench big bin bind biom bit
    bootstrap bound boundari budget bunch bypass calcul caller candid categori central certain
    char chat checkout child children chrome claim clarifi classifi cloudflar codegen combin comma
    commun compos concept concurr conform confus construct cr crash crate crawl credenti csv
    cursor cut cwd cycl dai dataset ddl dedic dedup def deleg deprec describ destruct determin
    determinist diagnost disk distinguish distribut dom doubl drift driven due durat dynam easier
    editor elimin elsewher embed en encod enter enum err evid evolut except exercis explan
    explicitli extend extern extra face fairli far fast few figur filenam fill flaki flat focu
    focus footer four frame framework given glob googl gpt graphql green guess guidelin haiku hand
    hardcod health hide hierarchi hit horizont html human idempot inconsist increas infinit
    infrastructur ingest intent introduc investig isol iter journal justifi jwt kept knowledg lead
    leverag lib librari lifecycl linux lite liter lookup lost maco maintain major marker
    marketplac materi matrix measur meta metric minor mislead mismatch mix mock modif mount narrow
    natur near nest network nil nixo nixpkg none notic notif observ occur omit onboard op opencod
    optim orchestr orphan other outsid overlap pack pair palett panel paramet partial payload pend
    perf perform person phantom pi pick pkg placehold plain plu pnpm polici popul popup postgr
    practic predict press previou prime principl prior pro probe profil properti propos prose
    prune pure purpos queu quit quot rain rais rang rank rate rational reach reason recoveri
    redirect regardless regener regex reliabl req resourc respect respond rest retriev risk sanit
    satisfi scenario screen sdk sent sequenc sequenti serial short shown sidebar signal signatur
    similar simpler slightli smoke solut somehow somewher sound spawn sq sql sqlite stabl stack
    startup static stderr stdin stdout stream struct stub stuck studio subag subcommand
    subdirectori subscript succe sum supersed suppress synchron syntax tab tar team temporari
    termin theme third thought threshold throw thumb toggl touch trail travers treat tri trim
    truli twice txt union uniqu unlik unnecessari upstream uv variant variou vector void walk
    whose win wonder world wrangler writer ws www xml yet`,
  8: `
    abort absolut accumul accuraci acquir addon adjust adopt advanc ag agnost ago al alias alloc
    allowlist alon alter ambigu ampcod analyt ancestor anim annot anthrop anywai apart arm arriv
    aspect asset assumpt async atom attr augment await azur banner basecommit bearer begin behav
    behaviour benefit beta blank blocker boolean boot brace brainstorm brand bridg brief bring
    broke bucket buffer buggi builtin canari cancel capabl care cast cat catalog caught cfg
    challeng channel chart chatgpt checklist choic cj clariti classif claus cleaner cleanli
    clearer clearli closur co collis colon combo complianc composit compound compress concern
    confid consider consol constructor consumpt contribut contributor coordin corpu corrupt coupl
    createdat criteria criterion css cta ctx curl daemon danc dark darwin dash datetim decod deep
    defens deliber delimit deliv demo deni depth desc despit detach devic diagram dialog dict
    digest dimens diverg dn dockerfil docstr dot downstream drag drive dry dto earlier echo effort
    emb encount encrypt ent entiti ephemer equal es eslint est establish estim et eventu ever
    everywher exceed exclus exec executor exhaust exitcod expans expens experi expir explor
    express fact fake famili filepath filesystem firmwar fit five flexibl flight flip floor flush
    fmt fold forget fork formatt formula foundat fr frequent friendli frontmatt fuse fuzz gain
    gatewai genuin gitbranch goe gone govern grace gracefulli grade grep guarante gv half handoff
    hang harder harmless headless height herm hero heurist hex histor honor idx imagin impl implic
    incomplet incorrect incorrectli increment infer inflat inherit inner intact intention
    intermedi invari inventori invis invit involv ip irrelev isaac iso jest jj join jq jump
    keyboard keyword kill kit kw lack larger launch lazi leader leaf leak least ledger less lesson
    li light lightweight listen littl loader loc lockfil logger lose lowercas mainten malform
    market mask matter maximum meaning meanwhil mechan menu mid middlewar min mind minu minut
    mistak mkdir mo modal monoton ms mv namespac nav neg neither net nf nightli nodemodul nois npx
    nt nullabl numer oauth obviou offici offlin offset often older onto opaqu openai openapi
    openspec opt organ orm outcom overhead overlai overwhelm overwrit overwritten own owner
    ownership panic parameter parti password pdf penalti pencil perman phrase picker pid pill pipe
    plai planner player playwright polish poll pool poor pop portion preced preflight prepar
    pretti preview primit program promis proof protect protocol prove proven prrt put pyproject
    pytest ql quickli race railwai randomli reachabl readabl recalcul recip reconcil recurs red
    reddit refin refus registr regular relationship reli reload repair repli reproduc republish
    reserv restart restrict restructur retain retir reusabl revers rich rid rig rippl robust
    rollup router ruff runbook safari said sampl saw scalar scale scannabl schedul scorer scrape
    scratch scroll seed selector sensit sentinel serd sessionstart shorter sibl sidecar signific
    simplest simul six slash slice slot slow slug social socket soft solv sorri special speed spin
    spread ssh stabil stamp standalon star statement status statuslin stdio stick str strateg
    strengthen stripe subact subject subprocess subsequ substitut subtl successfulli suffici
    suffix supabas suppli suppos surviv svg swallow swap sweep symbol symlink synthet tackl tail
    talk tap tarbal tauri tech term th that themselv thin tighten timelin todai toler trace
    tracker trade trailer trait transient transport trip troubleshoot truncat trust truth tsconfig
    ttl tupl turborepo typeorm un unabl unavail uncondition unexpect unfortun unif unreach unset
    untrack untrust upsert usabl usual utc vendor verb vercel violat vite vitest vm watch wave
    websit websocket week weight what wide width wipe wisp workaround worth writefil xxx zf`,
  9: `
    accent accessor accord accur acquisit act admin advisori aggress algorithm amend analys anonym
    ansi apikei appl arbitrari arch argocd articl ascii assess assigne associ assum astro attack
    aurora authorit av axio backoff bad basenam bear becam besid beyond bg blame bold bonu bool
    border bot breakdown broader brows bu bulk bullet bv ca camel camelcas cascad center cgo
    checksum cherri chines chip cid cipher circuit claudeprojectdir clip clock cluster cod
    coderabbit coher cold concaten conclus configpath contradict conveni cooki cortex counter cp
    cpu creator credit crlf crypto curat curv cutov cyan daili de debounc debt decim decor deepen
    defect degrad delai deliveri delta demand demot dependabot deseri destin destroi devop di
    diagnos diamond disclosur disconnect discover discrimin dismiss dp draft drain driver dropdown
    dsl dual dump durabl effici elev elicit english enrich enrol enterpris entrypoint enumer
    envelop ergonom essenti exce extractor factori faster fastmcp fatal feed fell fenc finder
    firefox flash flatten fleet float font foo forev fragil fragment freez front frozen fs funnel
    ga geometri gi gitattribut gm golangci golden goreleas grid grow gsd gt guardrail gz hardwar
    hatch heal healthi heavi held highlight hoist homebrew honest hope hot hour hover hybrid
    hygien hyphen indent inprogress inspir integ intercept interpol interrupt interv ipf issuetyp
    java jmagar judg juliangrub junit justif kb kernel knob lab lang largest latenc ld len lenient
    letter licens logo loopback loss lower ls math median mem member mermaid met mi migr mileston
    minimum mk mm mobil monitor monolith msg mutabl mutual mx mypi neutral newer newest newlin
    nodej nolint num obsolet offer oidc oncomplet onlin openclaw oracl overal overflow overview
    pad pagin paid paragraph paren parenthes pat paus peer percent period pip pm png pollut
    portabl prerequisit presenc prettier priorit procedur prod programmat prop protobuf provis pub
    pypi queue quickstart quiet rabbit ratchet ratio readdir recogn recov recreat recur reduct
    relax reloc remedi remind reopen reorder replai repoint repro reveal revis rewind rewritten
    rfc rgb ring rm roi roll roo rotat roundtrip rpc rubric rustfmt scaffold scanner scheme
    screenshot sed segment seo sessionid shift shim shortcut shoudl shutdown silenc sit situat
    skeleton slide slim snake snakecas sole sprint ssl stall stori subfield subscrib subset substr
    subtyp summaris super synthesi systemd tailscal tdd te telemetri tell terminolog testabl
    therefor throughout throughput ti tl tmpdir toast tombston took toolchain toolkit toward
    transact transfer transform translat trend triag tsc tty tune tx ty unblock unbound uncheck
    undici unicod uninstal unix unlock unmount unsaf untouch unwrap uri useless userid vault vec
    verbatim verdict vertic video viewport vu vulner wall warm watermark weak weekli went whatev
    wheel whenev whitespac widen wrote youtub yu zip zod zone`,
};
