# make [EXE=path] [GAME=chess]    build the program, with that default game
# make test [TESTFLAGS=-v]        test both modules
# make lint                       check formatting, and run golangci-lint, which includes go vet

# OpenBench runs "make -j EXE=path CC=go" and expects a chess engine. Go must
# not see that CC, which it would take for the C compiler.
ifeq ($(CC),go)
unexport CC
GAME ?= chess
endif

GAME ?= shogi
EXE ?= sentei$(shell go env GOEXE)
GOLANGCI_LINT ?= golangci-lint

.PHONY: build test lint

build: export CGO_ENABLED = 0
build:
	go build -trimpath -ldflags "-X main.defaultGame=$(GAME)" -o "$(EXE)" ./cmd/sentei

test:
	go test $(TESTFLAGS) ./...
	go -C examples/othello test $(TESTFLAGS) ./...

lint:
	@files=$$(gofmt -l $$(ls -d *.go */ | grep -v ^node_modules/)) && test -z "$$files" || { echo "not formatted:" $$files; exit 1; }
	$(GOLANGCI_LINT) run
	cd examples/othello && $(GOLANGCI_LINT) run
