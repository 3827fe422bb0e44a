// Audits one node of chess on several threads at once. A black pawn on e6 attacks d5 and f5, and a black rook
// on a8 the a-file. White's knight on c3 and pawn on b3 both attack a4.
#define SENTEI_IMPLEMENTATION
#include <pthread.h>

#include "sentei.h"

enum { A2 = 8, B1 = 1, B3 = 17, C3 = 18, A4 = 24, E4 = 28, B5 = 33, D5 = 35, F5 = 37, G8 = 62 };
#define ON(square) ((uint64_t)1 << (square))

static void *audit(void *first) {
    static const uint8_t moves[][2] = {{C3, B1}, {C3, A4}, {C3, A2}, {C3, D5}, {F5, B1}, {C3, E4}, {C3, B5}};
    for (uint64_t count = 0; count < 5000; count++) {
        sentei_node n;
        sentei_enter(&n, &(sentei_facts){.key = (uintptr_t)first, .nodes = count, .depth = 6, .mated = -999});
        if (!sentei_orders(&n)) continue;
        sentei_maps maps;
        sentei_begin_maps(&maps, G8);
        sentei_enemy_attacks(&maps, SENTEI_PAWN, ON(D5) | ON(F5));
        sentei_enemy_attacks(&maps, SENTEI_ROOK, ON(A4) | ON(A2));
        sentei_own_attacks(&maps, ON(B1) | ON(A4) | ON(A2) | ON(D5) | ON(E4) | ON(B5));
        sentei_own_attacks(&maps, ON(A4));
        sentei_target(&maps, SENTEI_KNIGHT, SENTEI_KING, ON(E4));
        sentei_target(&maps, SENTEI_KNIGHT, SENTEI_ROOK, ON(B5));
        sentei_target(&maps, SENTEI_KNIGHT, SENTEI_BISHOP, ON(B1));
        sentei_survey(&n, &maps);
        for (int i = 0; i < 7; i++) {
            sentei_move move = {SENTEI_KNIGHT, moves[i][0], moves[i][1], {0}};
            sentei_judge(&n, sentei_score(&n, &move), false);
            sentei_searched(&n, i == 0, 1);
        }
        sentei_again(&n);
    }
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t threads[4];
    for (int i = 1; i < argc; i++) sentei_command(argv[i]);
    for (uintptr_t i = 0; i < 4; i++) pthread_create(&threads[i], NULL, audit, (void *)i);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    return 0;
}
