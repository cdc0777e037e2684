version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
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
          files: ["!$test", "!**/ui/**", "!**/themes/**", "!**/cmd/fio-editor/**"]
          deny:
            - { pkg: fyne.io, desc: only the shell and its themes know Fyne }
            - { pkg: fio-editor/ui, desc: nothing but the program imports the shell }
        no-gl:
          files:
            - "!$test"
            - "!**/ui/**"
            - "!**/cmd/**"
            - "!**/viewport/*.go"
            - "!**/viewport/internal/**"
            - "!**/internal/game/device/**"
          deny:
            - { pkg: github.com/go-gl/gl, desc: only the viewport and the programs know GL }
            - { pkg: github.com/go-gl/glfw, desc: only the viewport and the programs know GLFW }
            - { pkg: fio-editor/viewport$, desc: it brings in GL; use its camera and overlay and pick packages }
        no-io:
          files:
            - "!$test"
            - "**/viewport/**"
            - "**/projection/**"
            - "**/undo/**"
            - "**/internal/asset/**"
          deny:
            - { pkg: fio-editor/io, desc: assets reach the drawing side through asset.Source }
        no-undo:
          files: ["!$test", "**/viewport/**"]
          deny:
            - { pkg: fio-editor/undo, desc: views draw tables and never edit }
        leaves:
          files: ["!$test", "**/document/**", "**/shaders/**"]
          deny:
            - { pkg: fio-editor/, desc: the document and the shaders import nothing else of this module }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true

formatters:
  enable:
    - gofmt
