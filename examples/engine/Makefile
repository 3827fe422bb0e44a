# make                   the engine, which loads a model through its option SenteiModel
# make MODEL=model.kit   the engine with that model compiled in
# make EXE=name          the engine under another name, as OpenBench and git= players ask for it

EXE ?= engine
SENTEI ?= sentei
CFLAGS ?= -std=c99 -O2 -Wall -Wextra
SOURCES = board.c search.c uci.c
KIT = -DSENTEI_MOVE_COLUMNS=1 -DSENTEI_NODE_COLUMNS=1 $(if $(MODEL),-DSENTEI_MODEL='"$(MODEL)"')

.PHONY: engine
engine: sentei.h
	$(CC) $(CFLAGS) $(KIT) -o $(EXE) $(SOURCES)

sentei.h:
	$(SENTEI) kit c --game chess --out $@
