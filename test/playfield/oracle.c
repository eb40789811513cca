/* The playfield rule as a game would write it, sharing nothing with src/.
   Reads cases until the input ends, and writes one answer for each.

   case:   200 cells, x, y (signed bytes), pieceMask (low byte first), 16 sprite IDs
   answer: fieldMask (low byte first), collides, blocks lost, rows cleared,
           200 cells after locking, 200 cells after clearing */
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static unsigned char playField[20][10], spriteIds[16];
static unsigned short fieldMask, pieceMask;
static int x, y;

static int doesCollide(void) {
  unsigned short bitMaskDec = 0x8000;
  fieldMask = 0;
  for (int row = y - 2; row <= y + 1; row++) {
    if (row > 19) {
      fieldMask |= 0xF000 >> 4 * (row - (y - 2));
      bitMaskDec >>= 4;
      continue;
    }
    for (int column = x - 2; column <= x + 1; column++, bitMaskDec >>= 1)
      if (column < 0 || column > 9 || (row >= 0 && playField[row][column])) fieldMask |= bitMaskDec;
  }
  return (fieldMask & pieceMask) != 0;
}

static int lockPiece(void) {
  unsigned short bitMaskDec = 0x8000;
  int block = 0, lost = 0;
  for (int row = y - 2; row <= y + 1; row++)
    for (int column = x - 2; column <= x + 1; column++, bitMaskDec >>= 1) {
      if (!(pieceMask & bitMaskDec)) continue;
      if (row < 0) lost++;
      else playField[row][column] = spriteIds[block];
      block++;
    }
  return lost;
}

static int clearRows(void) {
  int cleared = 0;
  for (int row = y - 2; row <= y + 1; row++) {
    if (row < 0 || row > 19 || memchr(playField[row], 0, 10)) continue;
    memmove(playField[1], playField[0], 10 * row);
    memset(playField[0], 0, 10);
    cleared++;
  }
  return cleared;
}

int main(void) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  unsigned char head[4], locked[200];
  while (fread(playField, 200, 1, stdin) && fread(head, 4, 1, stdin) && fread(spriteIds, 16, 1, stdin)) {
    x = (signed char)head[0];
    y = (signed char)head[1];
    pieceMask = head[2] | head[3] << 8;
    int collides = doesCollide();
    int lost = collides ? 0 : lockPiece();
    memcpy(locked, playField, 200);
    int cleared = collides ? 0 : clearRows();
    unsigned char answer[5] = {fieldMask & 0xFF, fieldMask >> 8, collides, lost, cleared};
    fwrite(answer, 5, 1, stdout);
    fwrite(locked, 200, 1, stdout);
    fwrite(playField, 200, 1, stdout);
  }
  return 0;
}
