// Draws error against the first argument as SVG. The axis runs through the type's numbers in order, so it is
// logarithmic on both sides of zero.
#include "ulp/suite.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMNS = 400, ROWS = 150, CELL = 2, LEFT = 70, TOP = 40, WIDTH = COLUMNS * CELL, HEIGHT = ROWS * CELL };
enum { MOST_POINTS = 1 << 22 };

struct point {
    double error;
    int column;
};

struct plot {
    double largest[COLUMNS];
    size_t count;
    struct point points[MOST_POINTS];
    bool filled[COLUMNS][ROWS + 1];
};

struct plot *create_plot(void)
{
    return checked_calloc(1, sizeof(struct plot));
}

// From 0 at minus infinity to 1 at plus infinity.
static double position(enum type type, uint64_t bits)
{
    double out = (double)magnitude(type, bits) / (double)infinity(type);
    return (1 + (bits & sign_bit(type) ? -out : out)) / 2;
}

void plot_point(struct plot *plot, enum type type, uint64_t argument, double error)
{
    if (magnitude(type, argument) > infinity(type))
        return;
    int column = (int)fmin(position(type, argument) * COLUMNS, COLUMNS - 1);
    plot->largest[column] = fmax(plot->largest[column], error);
    if (plot->count < MOST_POINTS)
        plot->points[plot->count++] = (struct point){error, column};
}

static void draw_axes(FILE *out, enum type type, double top)
{
    for (int i = 0; i <= 4; i++) {
        int y = TOP + HEIGHT - i * HEIGHT / 4;
        fprintf(out, "<path d='M%d %dh%d' stroke='#ccc'/><text x='%d' y='%d' text-anchor='end'>%g</text>\n", LEFT, y,
                WIDTH, LEFT - 6, y + 4, top * i / 4);
    }
    int half = (formats[type].max_exponent + 1) / 2;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int exponent = -half; exponent <= half; exponent += half) {
            double x = LEFT + WIDTH * position(type, from_double(type, ldexp(sign, exponent)));
            fprintf(out,
                    "<path d='M%.0f %dv%d' stroke='#ccc'/><text x='%.0f' y='%d' text-anchor='middle'>%s2^%d</text>\n",
                    x, TOP, HEIGHT, x, TOP + HEIGHT + 18, sign < 0 ? "-" : "", exponent);
        }
    }
    static const char *const ends[] = {"-inf", "0", "inf"};
    for (int i = 0; i < 3; i++)
        fprintf(out, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", LEFT + i * WIDTH / 2, TOP + HEIGHT + 18,
                ends[i]);
}

static void fill(struct plot *plot, int column, double error, double top)
{
    plot->filled[column][(int)(fmin(error / top, 1) * ROWS)] = true;
}

// Each run of filled cells in a column is one stroke.
static void draw_points(FILE *out, const struct plot *plot)
{
    fprintf(out, "<path stroke='#1f6fb2' stroke-width='%d' d='", CELL);
    for (int column = 0; column < COLUMNS; column++) {
        int run = 0;
        for (int row = 0; row <= ROWS + 1; row++) {
            bool filled = row <= ROWS && plot->filled[column][row];
            if (run && !filled)
                fprintf(out, "M%d %dv%d", LEFT + column * CELL + 1, TOP + HEIGHT - row * CELL + 1, run * CELL);
            run = filled ? run + 1 : 0;
        }
    }
    fputs("'/>\n", out);
}

void write_plot(struct plot *plot, const struct row *row, const char *path)
{
    double top = 1;
    for (size_t i = 0; i < plot->count; i++)
        while (top < plot->points[i].error && top < 0x1p64 && isfinite(plot->points[i].error))
            top *= 2;
    for (size_t i = 0; i < plot->count; i++)
        fill(plot, plot->points[i].column, plot->points[i].error, top);
    for (int column = 0; column < COLUMNS; column++)
        if (plot->largest[column] > 0)
            fill(plot, column, plot->largest[column], top);

    struct draft draft;
    open_draft(&draft);
    fprintf(draft.file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='%d' y='24' font-size='15'>%s, %s: error in ULP against first argument; largest %.4g</text>\n",
            LEFT + WIDTH + 30, TOP + HEIGHT + 30, LEFT, row->forms->builtin->name, formats[row->forms->type].name,
            row->worst.verdict.error);
    draw_axes(draft.file, row->forms->type, top);
    draw_points(draft.file, plot);
    fputs("</svg>\n", draft.file);
    finish_draft(&draft, path);
    free(plot);
}
