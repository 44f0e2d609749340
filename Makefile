# One set of flags, ocb's own, so that every step shares one build cache.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false
export PATH := $(CURDIR)/.tools/bin:$(PATH):/usr/sbin:$(CURDIR)/.tools/postgres/bin

# `make test POSTGRES=18` runs against that major version, from conda-forge.
ifdef POSTGRES
export TOOLLEDGER_PG_BIN := $(CURDIR)/.tools/postgres-$(POSTGRES)/bin
endif

SOURCES = find . -name '.?*' -prune -o -name _build -prune -o -name node_modules -prune -o
MODULES = $(shell $(SOURCES) -name go.mod -exec dirname {} \;)
# The project's own build tags, so that no file escapes the linters.
TAGS = $(shell $(SOURCES) -name '*.go' -exec sed -n 's|^//go:build \([a-z0-9_]*\)$$|\1|p' {} + | \
	grep -Evx 'ignore|race|unix|linux|darwin|windows' | sort -u | paste -sd, -)
# Packages without tests are left out: the race detector would compile the whole distribution again.
test_module = packages=$$(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./...) && \
	{ [ -z "$$packages" ] || CGO_ENABLED=1 go test -race -vet=off -count=1 -timeout=20m $$packages; }
# each_module runs a command in every module that has code.
each_module = for module in $(MODULES); do \
	(cd $$module && if [ -n "$$(find . -name '*.go')" ]; then $(1); fi) || exit 1; done

.PHONY: build demo test check-generated lint gotest generate chaos bench dist postgres clean
.NOTPARALLEL:

build:
	go build -o bin/ ./cmd/otelcol-audit ./cmd/toolledger

demo: postgres build
	@go run ./internal/demo bin testdata/captures/mastra.jsonl

test: check-generated lint gotest

check-generated:
	scripts/generate --check

lint: build
	@scripts/need golangci-lint
	@echo go vet; $(call each_module,go vet -tags '$(TAGS)' ./...)
	@echo golangci-lint; $(call each_module,golangci-lint run --allow-serial-runners --build-tags '$(TAGS)' ./...)

gotest: postgres build
	@scripts/need cc pgbouncer ssh-agent node python3 chromium
	@echo go test -race; $(call each_module,$(test_module))

generate:
	scripts/generate

chaos: postgres build
	go test ./internal/e2e -vet=off -count=1 -v -timeout=60m -run '^TestChaos$$' -chaos.full $(ARGS)

bench: postgres build
	bench/run $(ARGS)

dist:
	packaging/dist $(ARGS)

postgres:
	@scripts/need postgres$(if $(POSTGRES),-$(POSTGRES))

clean:
	rm -rf bin _build dist
