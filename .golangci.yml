version: "2"

run:
  timeout: 15m

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/toolledger/toolledger]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gosec
    - misspell
    - modernize
    - nolintlint
    - predeclared
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        everywhere:
          deny:
            - pkg: encoding/json$
              desc: use encoding/json/v2, which refuses duplicate keys and bad Unicode
            - pkg: math/rand$
              desc: use math/rand/v2
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gosec:
      excludes:
        - G104 # errcheck's job
        - G115 # flags every integer conversion, bounded or not
        - G404 # depguard allows math/rand/v2, which is for ports, jitter and test data
        # A command line opens the files and runs the programs that its user names.
        - G204
        - G304
        - G702
        - G703
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable: [float-compare, require-error]
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {begin: false}
  exclusions:
    generated: strict
    rules:
      # Closing what was only read cannot lose data.
      - linters: [errcheck]
        source: '^\s*defer .*\.(Close|Rollback)\('
      # Tests use seeded randomness and made-up secrets.
      - linters: [gosec]
        path: _test\.go$
