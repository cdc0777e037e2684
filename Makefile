LEVEL ?= examples/village.fio
# Property tests draw the same cases at every run; RAPID_SEED=0 draws fresh ones.
export RAPID_SEED ?= 1
EDITOR_BIN := bin/fio-editor$(shell go env GOEXE)
PREFIX ?= $(HOME)/.local
PROGRAMS := $(addsuffix $(shell go env GOEXE),fio-editor fio-player)
DESKTOP_ENTRY := share/applications/fio-editor.desktop
DESKTOP_ICON := share/icons/hicolor/256x256/apps/fio-editor.png
LINT_VERSION := v2.15.0
LINT := .tools/$(LINT_VERSION)/golangci-lint
GLTF_VALIDATOR := 2.0.0-dev.3.10
VALIDATOR := .tools/gltf/$(GLTF_VALIDATOR)
ENGINE_PACKAGES := .tools/engines/installed

.PHONY: build install uninstall run test engines bench fuzz lint dist

build:
	@scripts/packages.sh build
	@scripts/build.sh

# Puts both programs, and on Linux an entry for the desktop's menu, under PREFIX.
install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install $(addprefix bin/,$(PROGRAMS)) "$(DESTDIR)$(PREFIX)/bin"
ifeq ($(shell go env GOOS),linux)
	install -Dm644 packaging/fio-editor.desktop "$(DESTDIR)$(PREFIX)/$(DESKTOP_ENTRY)"
	install -Dm644 themes/app.png "$(DESTDIR)$(PREFIX)/$(DESKTOP_ICON)"
endif

uninstall:
	rm -f $(foreach file,$(addprefix bin/,$(PROGRAMS)) $(DESKTOP_ENTRY) $(DESKTOP_ICON),"$(DESTDIR)$(PREFIX)/$(file)")

# Linux without a display gets a picture of the level's four views instead of a window.
run: build
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		mkdir -p out && $(EDITOR_BIN) render $(LEVEL) --view quad -o out/views.png && \
		echo "There is no display, so the four views of $(LEVEL) are in $(CURDIR)/out/views.png"; \
	else \
		$(EDITOR_BIN) $(LEVEL); \
	fi

# The window tests start their own Xvfb. With CI=true, testrun fails any skip that testdata/skips.txt does not list.
test: $(VALIDATOR)
	@scripts/packages.sh test
	go run ./internal/dev/testrun -timeout 20m ./...
	go run ./internal/dev/testrun -race -run 'Flight|Stale|Failed|SeveralReaders' ./internal/terrain ./undo

# Runs the samples in their engines; SAMPLES is a pattern for their names. See samples/README.md.
engines: build $(ENGINE_PACKAGES)
	@scripts/packages.sh engines
	go run ./internal/dev/engines -test.v -test.run '$(SAMPLES)'

# The release archives; see docs/guides/install.md.
SYSTEMS ?= linux windows
dist:
	@scripts/packages.sh $(if $(filter windows,$(SYSTEMS)),dist,build)
	scripts/dist.sh $(SYSTEMS)

# Measures the editor beside Tiled; ROWS is a pattern for the trials. See docs/internals/performance.md.
bench: build
	@scripts/packages.sh bench
	@go build -o bin/ ./internal/dev/bench
	@bin/bench -editor $(EDITOR_BIN) -rows '$(ROWS)' $(if $(FIO_CORPUS),-corpus '$(FIO_CORPUS)')

fuzz:
	scripts/fuzz.sh $(FUZZTIME)

lint: $(LINT)
	@scripts/packages.sh build
	go vet ./...
	$(LINT) run ./...

$(LINT):
	GOBIN=$(CURDIR)/$(dir $(LINT)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# Khronos's validator judges exported GLB files. The empty file records its version.
$(VALIDATOR):
	@scripts/packages.sh test
	npm install --prefix $(dir $@) --no-save --no-audit --no-fund --ignore-scripts gltf-validator@$(GLTF_VALIDATOR)
	@touch $@

$(ENGINE_PACKAGES): internal/dev/engines/package.json
	@scripts/packages.sh engines
	@mkdir -p $(dir $@) && cp $< $(dir $@)
	npm install --prefix $(dir $@) --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
