// All that the engine needs for learned pruning: it prints samples for
// "sentei train pruning", and asks the header that "sentei export" wrote.
#ifndef PRUNING_H
#define PRUNING_H

#include <stdbool.h>
#include <stdint.h>

// What is known of a quiet move before it is made. Samples and the model both
// read these, so they cannot disagree about a feature.
typedef struct {
    int depth;   // plies left to search
    int gap;     // alpha minus the evaluation after the move's gain in placement
    int index;   // the move's place in the order
    int history; // how well it has done elsewhere
    int piece;   // the kind that moves
    int check;   // whether that piece gives check
} Facts;

// Whether the engine was built with a model.
extern const bool has_model;
// The UCI options Prune and Offset.
extern bool prune_enabled;
extern int prune_offset;

bool model_prunes(const Facts *facts);

// Starts to append samples to a file, or stops if the path is empty.
bool samples_open(const char *path);
// Names the game that the next samples come from.
void samples_set_game(uint64_t game);
// Picks, at random, the nodes at which every move is searched for its label.
bool samples_audit(int depth);
void samples_add(const Facts *facts, bool raised_alpha, uint64_t nodes);

#endif
