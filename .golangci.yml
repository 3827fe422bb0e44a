version: "2"

run:
  # Several runs may share a machine; without this the second one gives up.
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    # Imports run one way. Tests may import what they like.
    #
    #   games  <-  pruning  <-  search  <-  player  <-  selfplay, bench  <-  sentei  <-  ui, lab, cluster  <-  cli
    #                 ^-------  learn   <--------------------------------------'
    #
    # A rule is named for a package, and lists the folders that may import it.
    depguard:
      rules:
        cli:
          files:
            - "!$test"
            - "!${config-path}/{cli,cmd,examples}/**"
          deny:
            - {pkg: github.com/sentei/sentei/cli, desc: only a main package imports cli}
        sentei:
          files:
            - "!$test"
            - "!${config-path}/{cli,cmd,examples,internal/ui}/**"
          deny:
            - {pkg: github.com/sentei/sentei$, desc: the whole experiment lies above its stages}
        ui:
          files:
            - "!$test"
            - "!${config-path}/{cli,internal/ui}/**"
          deny:
            - {pkg: github.com/sentei/sentei/internal/ui, desc: only the commands show results}
        cluster:
          files:
            - "!$test"
            - "!${config-path}/{cli,internal/cluster}/**"
          deny:
            - {pkg: github.com/sentei/sentei/internal/cluster, desc: cli hands workers to a run}
        lab:
          files:
            - "!$test"
            - "!${config-path}/{cli,internal/ui,internal/lab}/**"
          deny:
            - {pkg: github.com/sentei/sentei/internal/lab, desc: cli hands its presets to player}
        selfplay:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/cluster,selfplay}/**"
          deny:
            - {pkg: github.com/sentei/sentei/selfplay, desc: this package plays no matches}
        bench:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/cluster,bench}/**"
          deny:
            - {pkg: github.com/sentei/sentei/bench, desc: bench lies above or beside this package}
        learn:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/testkit,learn,bench/ablation}/**"
          deny:
            - {pkg: github.com/sentei/sentei/learn, desc: playing does not depend on learning}
        player:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/cluster,selfplay,bench,player}/**"
          deny:
            - {pkg: github.com/sentei/sentei/player, desc: player lies above this package}
        search:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/cluster,selfplay,bench,player,search}/**"
          deny:
            - {pkg: github.com/sentei/sentei/search, desc: this package does not search}
        pruning:
          files:
            - "!$test"
            - "!${config-path}/*.go"
            - "!${config-path}/{cli,cmd,examples,internal/ui,internal/lab,internal/cluster}/**"
            - "!${config-path}/{selfplay,bench,player,search,learn,pruning}/**"
          deny:
            - {pkg: github.com/sentei/sentei/pruning, desc: pruning lies above this package}
        plumbing:
          files:
            - "!$test"
            - "${config-path}/internal/{config,param,file,sys,stats,work}/**"
          deny:
            - {pkg: github.com/sentei/sentei/games, desc: plumbing knows no games}
            - {pkg: github.com/sentei/sentei/internal/evalnet, desc: plumbing knows no games}
        below-journal:
          files:
            - "!$test"
            - "${config-path}/internal/{config,param,file,sys,stats}/**"
          deny:
            - {pkg: github.com/sentei/sentei/internal/journal, desc: it lies above this package}
            - {pkg: github.com/sentei/sentei/internal/work, desc: it lies above this package}
        any-game:
          files: ["!$test", "!${config-path}/games/{chess,shogi}/**", "!${config-path}/cmd/**", "!${config-path}/examples/**"]
          deny:
            - {pkg: github.com/sentei/sentei/games/chess, desc: take a *games.Game and serve every game}
            - {pkg: github.com/sentei/sentei/games/shogi, desc: take a *games.Game and serve every game}
        public-api:
          files: ["${config-path}/examples/**"]
          deny:
            - {pkg: github.com/sentei/sentei/internal, desc: an example uses only what any module can}

    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # The first error sticks, and Flush reports it.
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString

    lll:
      line-length: 120
      tab-width: 4

    nolintlint:
      require-explanation: true
      require-specific: true

    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{allow-types-before: "*testing.T,*testing.B,testing.TB"}]
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unexported-return
        - name: var-declaration
        - name: var-naming

  exclusions:
    rules:
      - path: voice/portuguese\.go$
        linters: [misspell]
      - path: _test\.go$
        linters: [errcheck]
        text: (Close|Remove|RemoveAll|Kill|Wait)` is not checked

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
