#include <stdio.h>

#define PLAYER_HEADER
#include "bot.c"

int main(void) {
    int grid[3][6] = {{0}, {1, 2, 3, -4, 0, 0}, {7, 7, 7, 7, 0, 0}};
    for (int is_held = 1; is_held >= 0; is_held--) {
        PlayerMove move;
        if (player_best_move(&grid[0][0], 3, 'S', is_held ? NULL : "O", is_held ? 'o' : 0, true, &move) != 1) {
            return 1;
        }
        printf("%s %d %d %s\n", move.shape, move.column, move.row, move.hold ? "true" : "false");
    }
    printf("%.4f\n", player_score(&grid[0][0], 3, "XX/XX", 4, PLAYER_DROP, NULL));
    int filled[6] = {-1, -1, -1, -1, -1, -1};
    PlayerMove move;
    bool refuses_filled = player_best_move(filled, 1, 'T', NULL, 0, true, &move) == -1;
    bool refuses_null = player_best_move(NULL, 3, 'T', NULL, 0, true, &move) == -1;
    return refuses_filled && refuses_null ? 0 : 1;
}
