// Alpha-beta search with a table of positions, the null move and late-move reductions.
#ifndef SEARCH_H
#define SEARCH_H

#include "board.h"

enum { MAX_PLY = 64, MAX_GAME = 2048 };

// The current position, and the keys of those that led to it.
typedef struct {
    Board board;
    uint64_t keys[MAX_GAME + MAX_PLY];
    int plies;
} Game;

// Zero is no limit. Time is processor time.
typedef struct {
    int depth;
    long nodes, milliseconds;
} Limits;

void search_forget(void);
// Prints an info line, and returns a move with from == to if there is none.
Move search_best(Game *game, Limits limits);

#endif
