export CGO_ENABLED ?= 0
# A cache shared with another checkout reports that one's files.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: lint-jugador build test test-long test-sdks race lint lint-sdks lint-web lint-export lint-go lint-proto generate cross platforms release bench

build: ## Build bin/palestra
	go build -o bin/ ./services/palestra

test: ## Run the tests
	go test ./...

test-long: ## Run the long tests too: drills, busy machines and strength of play
	PALESTRA_LONG=1 go test ./...

test-sdks: ## Run the other languages' own tests
	$(MAKE) -C clients test

race: ## Run every package's short tests under the race detector, which needs a C compiler
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -short ./...

lint: lint-export lint-jugador lint-go lint-proto lint-sdks lint-web ## Run every linter; .ci/install installs them

lint-go: # go vet is among golangci-lint's linters
	.ci/check-structure
	golangci-lint run
	go mod tidy -diff
	cd .ci/apicheck && golangci-lint run

lint-proto:
	buf lint
	buf format --diff --exit-code
	.ci/check-generated
	.ci/check-compatible

lint-jugador: # the course's interface fixes the signatures that cppcheck would change
	cd services/internal/game/belkan/engine && cppcheck --quiet --error-exitcode=1 --std=c++11 \
		--enable=warning,style,performance,portability --suppress=noExplicitConstructor --suppress=passedByValue -I. adapter.cpp

lint-export: # the scripts that other graders run, and the agent and the game of the grading tests
	cd services/internal && ruff check --config ../../clients/python/pyproject.toml --ignore D grading
	cd services/internal && ruff format --check --config ../../clients/python/pyproject.toml grading
	ruff check --config clients/python/pyproject.toml --ignore D services/palestra/conformance
	ruff format --check --config clients/python/pyproject.toml services/palestra/conformance
	mypy --strict services/internal/grading/handout/autograder.py services/palestra/conformance/testdata/fishery/game.py
	shellcheck services/internal/grading/handout/*.sh

lint-sdks:
	$(MAKE) -C clients lint

lint-web:
	cd services && ../clients/js/node_modules/.bin/eslint . && ../clients/js/node_modules/.bin/tsc

generate: ## Regenerate the Go code in proto/, and the descriptors that the SDKs carry
	buf generate
	$(MAKE) -C clients generate

cross: ## Check that it builds for macOS, Windows and arm64
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...
	GOOS=linux GOARCH=arm64 go build ./...

platforms: ## Run the Windows build under Wine, and the arm64 build under qemu
	go test ./services/e2e/platforms -platforms

release: ## Build the archives of a release in dist/; docs/operator/deploy.md has the settings
	deploy/release

bench: ## Run the benchmarks of docs/contributor/performance.md, one package at a time
	go test -p 1 -run '^$$' -bench . -timeout 60m ./...
