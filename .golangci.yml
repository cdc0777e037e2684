version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # A switch over the kinds of layer, object or field names every kind, even if it has a default.
    exhaustive:
      check: [switch, typeswitch]
      only-types: ['^fio-editor/document\.(LayerKind|Object|ValueKind)$']
    gocritic:
      enabled-checks:
        - initClause
    lll:
      line-length: 140
    forbidigo:
      forbid:
        - { pattern: '^gl\.PtrOffset$', msg: it makes an invalid Go pointer; use a WithOffset call }
    revive:
      rules:
        - name: package-comments
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
    # The import rules of docs/internals/architecture.md. Tests may reach across layers to
    # build their fixtures.
    depguard:
      rules:
        no-fyne:
          files: ["!$test", "!${base-path}/ui/**", "!${base-path}/themes/**", "!${base-path}/cmd/fio-editor/**"]
          deny:
            - { pkg: fyne.io, desc: only the shell and its themes know Fyne }
            - { pkg: fio-editor/ui, desc: nothing but the program imports the shell }
        no-gl:
          files:
            - "!$test"
            - "!${base-path}/ui/**"
            - "!${base-path}/cmd/**"
            - "!${base-path}/viewport/*.go"
            - "!${base-path}/viewport/internal/**"
            - "!${base-path}/internal/game/device/**"
            - "!${base-path}/internal/export/mapview/**"
          deny:
            - { pkg: github.com/go-gl/gl, desc: only the viewport and the programs know GL }
            - { pkg: github.com/go-gl/glfw, desc: only the viewport and the programs know GLFW }
            - { pkg: fio-editor/viewport$, desc: it brings in GL; use its camera and overlay and pick packages }
        no-undo:
          files: ["!$test", "${base-path}/viewport/**"]
          deny:
            - { pkg: fio-editor/undo, desc: views draw tables and never edit }
        leaves:
          files: ["!$test", "${base-path}/document/**", "${base-path}/shaders/**"]
          deny:
            - { pkg: fio-editor/, desc: the document and the shaders import nothing else of this module }
        undo:
          files: ["!$test", "${base-path}/undo/**"]
          list-mode: lax
          allow: [fio-editor/document]
          deny:
            - { pkg: fio-editor/, desc: the history knows only the document }
        bundle:
          files: ["!$test", "${base-path}/io/bundle/**"]
          list-mode: strict
          allow: [$gostd]
        product:
          files: ["!$test", "!${base-path}/internal/testkit/**", "!${base-path}/internal/dev/**"]
          deny:
            - { pkg: fio-editor/internal/testkit, desc: product code never imports test helpers }
            - { pkg: fio-editor/internal/dev, desc: product code never imports the developers' programs }
        # The order of the groups, lowest first. Each denies those after it.
        order-base:
          files: ["!$test", "${base-path}/internal/base/**"]
          deny:
            - { pkg: fio-editor/internal/geom, desc: it is a higher group }
            - { pkg: fio-editor/internal/terrain, desc: it is a higher group }
            - { pkg: fio-editor/projection, desc: it is a higher group }
            - { pkg: fio-editor/viewport, desc: it is a higher group }
            - { pkg: fio-editor/internal/script, desc: it is a higher group }
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-geom:
          files: ["!$test", "${base-path}/internal/geom/**"]
          deny:
            - { pkg: fio-editor/internal/terrain, desc: it is a higher group }
            - { pkg: fio-editor/projection, desc: it is a higher group }
            - { pkg: fio-editor/viewport, desc: it is a higher group }
            - { pkg: fio-editor/internal/script, desc: it is a higher group }
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-terrain:
          files: ["!$test", "${base-path}/internal/terrain/**"]
          deny:
            - { pkg: fio-editor/projection, desc: it is a higher group }
            - { pkg: fio-editor/viewport, desc: it is a higher group }
            - { pkg: fio-editor/internal/script, desc: it is a higher group }
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-projection:
          files: ["!$test", "${base-path}/projection/**"]
          deny:
            - { pkg: fio-editor/viewport, desc: it is a higher group }
            - { pkg: fio-editor/internal/script, desc: it is a higher group }
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-viewport:
          files: ["!$test", "${base-path}/viewport/**"]
          deny:
            - { pkg: fio-editor/internal/script, desc: it is a higher group }
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-script:
          files: ["!$test", "${base-path}/internal/script/**"]
          deny:
            - { pkg: fio-editor/internal/editing, desc: it is a higher group }
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-editing:
          files: ["!$test", "${base-path}/internal/editing/**"]
          deny:
            - { pkg: fio-editor/io/, desc: it is a higher group }
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-io:
          files: ["!$test", "${base-path}/io/**"]
          deny:
            - { pkg: fio-editor/internal/game, desc: it is a higher group }
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-game:
          files: ["!$test", "${base-path}/internal/game/**"]
          deny:
            - { pkg: fio-editor/internal/review, desc: it is a higher group }
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-review:
          files: ["!$test", "${base-path}/internal/review/**"]
          deny:
            - { pkg: fio-editor/internal/export, desc: it is a higher group }
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-export:
          files: ["!$test", "${base-path}/internal/export/**"]
          deny:
            - { pkg: fio-editor/internal/project, desc: it is a higher group }
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
        order-project:
          files: ["!$test", "${base-path}/internal/project/**"]
          deny:
            - { pkg: fio-editor/internal/content, desc: it is a higher group }
  exclusions:
    rules:
      # A type switch that leaves out eight kinds of object or more only picks out the few that it wants.
      - linters: [exhaustive]
        text: 'missing cases in type switch: ([^,]+, ){7}'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true

formatters:
  enable:
    - gofmt
