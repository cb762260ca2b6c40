version: "2"
run:
  allow-serial-runners: true
linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      rules:
        agents-see-only-observations:
          files: ["**/clients/**", "**/services/agent/**", "!$test"]
          deny:
            - pkg: github.com/palestra-arena/palestra/referee/belkan/world
              desc: agents must not know the true state
            - pkg: github.com/palestra-arena/palestra/referee/belkan/belkangame
              desc: agents must not know the true state
        games-stay-behind-the-seam:
          files:
            - "**/services/**"
            - "!$test"
            - "!**/knights/**"
            - "!**/belkan/**"
            - "!**/game/builtin/**"
          deny:
            - pkg: github.com/palestra-arena/palestra/referee/knights
              desc: &seam ask the game's Kind, from the catalogue that was passed in
            - pkg: github.com/palestra-arena/palestra/referee/belkan
              desc: *seam
            - pkg: github.com/palestra-arena/palestra/services/internal/game/knights
              desc: *seam
            - pkg: github.com/palestra-arena/palestra/services/internal/game/belkan
              desc: *seam
            - pkg: github.com/palestra-arena/palestra/games
              desc: *seam
        games-use-the-public-interface:
          files: ["**/games/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/palestra-arena/palestra/clients/go
            - github.com/palestra-arena/palestra/games
    misspell:
      ignore-rules: [sensores, orientacion, simulacion] # words of the Belkan course's engine
    gocognit:
      min-complexity: 30
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gocognit]
formatters:
  enable: [gofmt, goimports, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 4
      reformat-tags: false
    goimports:
      local-prefixes: [github.com/palestra-arena/palestra]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
