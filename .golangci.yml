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
