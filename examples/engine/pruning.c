#include "pruning.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef MODEL
#include MODEL

const bool has_model = true;
bool prune_enabled = true;

bool model_prunes(const Facts *f) {
    sentei_inputs in = {.depth = f->depth, .gap = f->gap, .index = f->index, .history = f->history, .piece = f->piece, .check = f->check};
    return sentei_prune(&in, prune_offset);
}
#else
const bool has_model = false;
bool prune_enabled = false;

bool model_prunes(const Facts *f) {
    (void)f;
    return false;
}
#endif

int prune_offset;

// Few moves raise alpha, so one of this many others is printed, with that weight.
enum { THINNING = 8 };

static FILE *samples;
static uint64_t current_game;

bool samples_open(const char *path) {
    if (samples) fclose(samples);
    samples = *path ? fopen(path, "a") : NULL;
    if (!samples) return !*path;
    // Whole lines, so that several processes can append to one file.
    setvbuf(samples, NULL, _IOLBF, BUFSIZ);
    fputs("label,weight,cost,group,depth,gap,index,history,piece,check\n", samples);
    return true;
}

void samples_set_game(uint64_t game) {
    current_game = game;
    srand((unsigned)game);
}

// Deep nodes are rare, so more of them are audited.
bool samples_audit(int depth) { return samples && rand() % 16 < depth; }

void samples_add(const Facts *f, bool raised_alpha, uint64_t nodes) {
    if (!raised_alpha && rand() % THINNING != 0) return;
    fprintf(samples, "%d,%d,%" PRIu64 ",%" PRIx64 ",%d,%d,%d,%d,%d,%d\n", raised_alpha, raised_alpha ? 1 : THINNING, nodes, current_game,
            f->depth, f->gap, f->index, f->history, f->piece, f->check);
}
