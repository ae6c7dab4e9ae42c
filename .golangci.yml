version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - intrange
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard: # the layers of docs/architecture.md
      rules:
        core:
          files: ["${base-path}/sim/**", "${base-path}/dmx/**", "${base-path}/render/**"]
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: only input/device and the window touch Ebitengine }
            - { pkg: drone-sim/input, desc: siblings are wired together in ui }
            - { pkg: drone-sim/ui, desc: data flows toward ui }
        sim:
          files: ["${base-path}/sim/**", "${base-path}/input/**"]
          deny:
            - { pkg: drone-sim/dmx, desc: siblings are wired together in ui }
            - { pkg: drone-sim/render, desc: siblings are wired together in ui }
        format:
          files: ["${base-path}/ui/internal/format/**"]
          deny:
            - { pkg: drone-sim/ui/internal/app, desc: a floor imports only those below it }
        app:
          files: ["${base-path}/ui/internal/format/**", "${base-path}/ui/internal/app/**"]
          deny:
            - { pkg: drone-sim/ui/internal/gui, desc: a floor imports only those below it }
        gui:
          files: ["${base-path}/ui/internal/format/**", "${base-path}/ui/internal/app/**", "${base-path}/ui/internal/gui/**"]
          deny:
            - { pkg: drone-sim/ui/internal/cli, desc: a floor imports only those below it }
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
