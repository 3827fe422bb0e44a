# make plain      the engine without a model
# make learned    the engine with model.h, from "sentei export"

CFLAGS ?= -std=c99 -O2 -Wall -Wextra
SOURCES = board.c pruning.c search.c uci.c
HEADERS = board.h pruning.h search.h

plain: $(SOURCES) $(HEADERS)
	$(CC) $(CFLAGS) -o $@ $(SOURCES)

learned: $(SOURCES) $(HEADERS) model.h
	$(CC) $(CFLAGS) -DMODEL='"model.h"' -o $@ $(SOURCES)
