/* Asks the game's routine the questions in the file argv[1]. Each answer is one 32-bit word on
 * descriptor 3, which the game's own printf cannot reach. Notes go to standard error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PREPARE, TABLE, GIVE, CALL };
enum { LISTED = -1, AS_BEFORE = -2 };
enum { COLLIDES = 1 << 16, HAS_MASK = 1 << 17 };

int tileprobe_adapter(int phase, const int *in);

static FILE *answers;
static int calls, mask;

void *tileprobe_allocate(size_t size) { return calloc(1, size); }

void tileprobe_keep_mask(const void *value) { mask = HAS_MASK | *(const unsigned short *)value; }

void tileprobe_tell(const char *what, int a, int b) {
  fprintf(stderr, "\ntileprobe: %s %d %d\n", what, a, b);
}

/* -fsanitize=bounds calls this. Having our own spares the library, which MinGW lacks. */
#ifdef __linux__
#define __ubsan_handle_out_of_bounds __wrap___ubsan_handle_out_of_bounds
#endif
struct place { const char *file; unsigned line; };
void __ubsan_handle_out_of_bounds(struct place *place, size_t index) {
  (void)index;
  if (!place->line) return;
  fprintf(stderr, "\ntileprobe: call %d 0\n    #0 0x0 in bounds %s:%u\n", calls, place->file, place->line);
  place->line = 0;
}

/* AddressSanitizer calls this before it reports a bad access or a signal. */
void __asan_on_error(void) {
  if (answers) fflush(answers);
  tileprobe_tell("call", calls, 0);
}

int main(int argc, char **argv) {
  FILE *questions = fopen(argv[argc - 1], "rb");
  int cell_count, *cells;
  struct { int fill, cell, value, x, y, width, height, given[3]; } trial;
  answers = fdopen(3, "wb");
  if (!answers || !questions || fread(&cell_count, sizeof cell_count, 1, questions) != 1) return 1;
#ifdef _WIN32
  /* Nothing would flush it at a crash. */
  setvbuf(answers, NULL, _IONBF, 0);
#endif
  cells = calloc(cell_count, sizeof *cells);
  tileprobe_adapter(PREPARE, cells);
  while (fread(&trial, sizeof trial, 1, questions) == 1) {
    int in[5];
    memcpy(in + 2, trial.given, sizeof trial.given);
    if (trial.fill == LISTED && !fread(cells, sizeof *cells, cell_count, questions)) return 1;
    for (int at = 0; trial.fill >= 0 && at < cell_count; at++) {
      cells[at] = at == trial.cell ? trial.value : trial.fill;
    }
    tileprobe_adapter(TABLE, cells);
    for (in[1] = trial.y; in[1] < trial.y + trial.height; in[1]++) {
      for (in[0] = trial.x; in[0] < trial.x + trial.width; in[0]++, calls++) {
        int answer;
        mask = 0;
        tileprobe_adapter(GIVE, in);
        answer = tileprobe_adapter(CALL, in) ? COLLIDES : 0;
        answer |= mask;
        fwrite(&answer, sizeof answer, 1, answers);
      }
    }
  }
  return 0;
}
