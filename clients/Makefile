# Each SDK's own tests, linter and type checker. What the SDKs must do alike is
# tested through the starters, in services/internal/author/starter.

MAKEFLAGS += -j2
export PALESTRA_CORPUS ?= $(abspath ../internal/testkit/corpus/testdata)
JUNIT ?= /usr/share/java/junit4.jar

cxx := $(CXX) -std=c++17 -Wall -Wextra -Wpedantic -Werror -I.
javac := javac -encoding UTF-8 -Xlint:all,-path -Werror -sourcepath src/main/java
descriptors := buf build .. --path ../proto/palestra/agent --exclude-source-info --as-file-descriptor-set -o -

.PHONY: test lint generate lint-games lint-descriptors $(foreach l,python js java cpp,test-$l lint-$l)

test: test-python test-js test-java test-cpp
lint: lint-games lint-python lint-js lint-java lint-cpp lint-descriptors

generate:
	$(descriptors) | tee js/palestra/protocol.binpb >python/palestra/protocol.binpb

lint-descriptors:
	for sdk in js python; do $(descriptors) | cmp - $$sdk/palestra/protocol.binpb || { echo "Run make generate."; exit 1; }; done

test-python:
	cd python && python3 -m unittest discover -s tests

lint-python:
	cd python && ruff check && ruff format --check
	cd python && mypy palestra starters/knights/agent.py && mypy starters/belkan/agent.py
	cd python && mypy starters/custom/agent.py

# The example games, their starters, and the game that `game init` writes. Their files have the same
# names, so mypy takes them in turn.
python_games := $(dir $(wildcard ../games/*/game.py)) $(wildcard ../games/*/starters/python) \
	../services/internal/author/starter/newgame/python
lint-games:
	ruff check --config python/pyproject.toml $(python_games)
	ruff format --check --config python/pyproject.toml $(python_games)
	for game in $(python_games); do MYPYPATH=python mypy --config-file python/pyproject.toml $$game || exit; done
	for interface in ../games/*/interface; do \
		$(cxx) -fsyntax-only -Icpp -I$$interface $$interface/main.cpp $$interface/../starters/cpp/*.cpp || exit; \
	done

test-js:
	cd js && npm test

lint-js:
	cd js && npm run lint && npm run prepack

test-java:
	cd java && $(javac) -cp $(JUNIT) -d target/make src/test/java/palestra/*.java
	cd java && java -cp $(JUNIT):target/make org.junit.runner.JUnitCore palestra.SdkTest

lint-java:
	cd java && for main in starters/*/Agent.java; do $(javac) -d target/lint $$main || exit; done
	cd java && checkstyle -c /google_checks.xml -o target/checkstyle.txt src starters && ! grep WARN target/checkstyle.txt

test-cpp:
	cd cpp && mkdir -p build && $(cxx) -fsanitize=undefined -fno-sanitize-recover -D_GLIBCXX_ASSERTIONS tests/sdk_test.cpp -o build/sdk_test
	cpp/build/sdk_test "$(PALESTRA_CORPUS)"

lint-cpp:
	cd cpp && $(cxx) -fsyntax-only starters/*/agent.cpp
	cd cpp && cppcheck --quiet --inline-suppr --error-exitcode=1 --std=c++17 --enable=warning,style,performance,portability \
		--suppress=useStlAlgorithm --suppress=ctuOneDefinitionRuleViolation -I. starters tests
