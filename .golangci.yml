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
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    # Imports run one way. Tests may import what they like.
    #
    #   games  <-  pruning  <-  search  <-  selfplay, bench  <-  sentei  <-  cli
    #                 ^-------  learn   <--------------------------'
    depguard:
      rules:
        only-commands-use-cli:
          files: ["!$test", "!${config-path}/cmd/**", "!${config-path}/examples/**"]
          deny:
            - {pkg: github.com/sentei/sentei/cli, desc: only a main package imports cli}
        only-cli-uses-sentei:
          files: ["!$test", "!${config-path}/cli/**", "!${config-path}/cmd/**", "!${config-path}/examples/**"]
          deny:
            - {pkg: github.com/sentei/sentei$, desc: the root package lies above everything but cli}
        below-pruning:
          files: ["!$test", "${config-path}/games/**"]
          deny:
            - {pkg: github.com/sentei/sentei/pruning, desc: a game knows nothing of pruning}
        below-search:
          files: ["!$test", "${config-path}/{games,pruning,learn}/**"]
          deny:
            - {pkg: github.com/sentei/sentei/search, desc: "games, pruning and learn do not search"}
        below-selfplay:
          files: ["!$test", "${config-path}/{games,pruning,learn,search,bench}/**"]
          deny:
            - {pkg: github.com/sentei/sentei/selfplay, desc: this package plays no matches}
        below-bench:
          files: ["!$test", "${config-path}/{games,pruning,learn,search,selfplay}/**"]
          deny:
            - {pkg: github.com/sentei/sentei/bench, desc: bench lies above or beside this package}
        below-learn:
          files: ["!$test", "${config-path}/{games,pruning,search,selfplay,bench}/**"]
          deny:
            - {pkg: github.com/sentei/sentei/learn, desc: the root package alone joins learning and playing}
        below-lab:
          files: ["!$test", "${config-path}/*.go", "${config-path}/{games,pruning,learn,search,bench,internal/evalnet}/**"]
          deny:
            - {pkg: github.com/sentei/sentei/internal/lab, desc: the core does not need the laboratory}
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
      - path: _test\.go$
        linters: [errcheck]
        text: (Close|Remove|RemoveAll|Kill|Wait)` is not checked

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
