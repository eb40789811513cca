/* Lets tileprobe question your doesCollide. Change the declarations and the call to fit your game.
 *
 *   gcc harness.c does-collide.c -o harness
 *   tileprobe verify LEVEL --run ./harness
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

extern uint8_t playField[20][10];
extern uint16_t fieldMask;
int doesCollide(int x, int y, uint16_t pieceMask);

int main(void) {
  uint8_t *cells = (uint8_t *)playField;
  char line[80];
  int width, height, offset, byte, x, y, piece, rotation, pieceMask;
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "piece %d %d %d %d %d", &x, &y, &piece, &rotation, &pieceMask) == 5) {
      int collides = doesCollide(x, y, (uint16_t)pieceMask) != 0;
      printf("%d %u\n", collides, (unsigned)fieldMask);
    } else if (sscanf(line, "set %d %d", &offset, &byte) == 2) {
      cells[offset] = (uint8_t)byte;
    } else if (sscanf(line, "fill %d", &byte) == 1) {
      memset(cells, byte, sizeof playField);
    } else if (sscanf(line, "size %d %d", &width, &height) == 2) {
      if (width * height == (int)sizeof playField) continue;
      fprintf(stderr, "the level is %dx%d, but playField is not\n", width, height);
      return 1;
    }
  }
  return 0;
}
