// Plays some games, and prints their mean lines. Its grid has walls and a floor, and is lost when a piece cannot appear.
#include <stdlib.h>
#include <string.h>

#include "linesmith_log.h"

#define W 12
#define H 10
#define HEIGHT_WEIGHT -0.31
#define HOLES_WEIGHT -0.12
#define BUMPINESS_WEIGHT -0.27

typedef struct { unsigned char cells[H][W]; } Grid;

static double evaluate(Grid grid) {
    int height = 0, holes = 0, bumpiness = 0, last = 0;
    for (int x = 1; x < W - 1; x++) {
        int top = 0;
        while (!grid.cells[top][x]) top++;
        for (int y = top; y < H; y++) holes += !grid.cells[y][x];
        bumpiness += x > 1 ? abs(top - last) : 0;
        height += H - 1 - (last = top);
    }
    double score = HEIGHT_WEIGHT * height + HOLES_WEIGHT * holes + BUMPINESS_WEIGHT * bumpiness;
    LOG_OPTION(grid.cells, H, W, score);
    return score;
}

static int put(Grid *grid, const char *shape, int left, int y) {
    for (int x = left; *shape > ' '; shape++, x++) {
        if (*shape == '/') x = left - 1, y++;
        else if (*shape == 'X' && (x >= W || grid->cells[y][x]++)) return 0;
    }
    return 1;
}

int main(int count, char **arguments) {
    static const char *spawns[] = {"XXXX", "XX/XX", ".X./XXX", "XX./.XX", ".XX/XX.", "X../XXX", "..X/XXX"};
    char pieces[7][64];
    FILE *file = fopen("pieces.txt", "r");
    for (int piece = 0; piece < 7; piece++) if (count < 2 || !fgets(pieces[piece], 64, file)) return 1;
    long long random = 1, lines = 0, games = atoi(arguments[1]);
    for (int game = 0; game < games; game++) {
        Grid grid, best, after;
        for (int cell = 0; cell < W * H; cell++) grid.cells[cell / W][cell % W] = 9 * ((cell + 1) % W < 2 || cell / W == H - 1);
        for (;;) {
            LOG_TURN(grid.cells, H, W);
            random = random * 48271 % 2147483647;
            best = grid;
            if (!put(&best, spawns[random % 7], random % 7 == 1 ? 5 : 4, 0)) break;
            double greatest = -9999;
            for (const char *shape = pieces[random % 7]; shape; shape = strchr(shape, ' '), shape += shape != NULL) {
                for (int left = 1; left < W; left++) {
                    int top = 0;
                    while (after = grid, put(&after, shape, left, top)) top++;
                    if (after = grid, top == 0 || !put(&after, shape, left, top - 1)) continue;
                    double score = evaluate(after);
                    if (score > greatest) best = after, greatest = score;
                }
            }
            grid = best;
            for (int y = 0; y < H - 1; y++) {
                if (memchr(grid.cells[y], 0, W)) continue;
                lines++;
                memmove(grid.cells[1], grid.cells[0], (size_t) y * W);
                memset(grid.cells[0] + 1, 0, W - 2);
            }
        }
    }
    printf("%f\n", (double) lines / (double) games);
    return 0;
}
