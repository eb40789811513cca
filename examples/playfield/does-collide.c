/* Collision for a falling-block game: one 16-bit mask for the piece, one for the field. */
#include <stdint.h>

#define FIELD_WIDTH 10
#define FIELD_HEIGHT 20

/* 0 is empty. Any other value is a block. */
uint8_t playField[FIELD_HEIGHT][FIELD_WIDTH];

/* What is solid in the 4x4 window around the piece. High bits are upper rows. */
uint16_t fieldMask;

/* Whether a piece at x, y would overlap a wall, the floor or a block. */
int doesCollide(int x, int y, uint16_t pieceMask) {
  uint16_t bitMaskDec = 0x8000;
  fieldMask = 0;
  for (int row = y - 2; row <= y + 1; row++) {
    for (int column = x - 2; column <= x + 1; column++) {
      if (row >= FIELD_HEIGHT) {
        fieldMask |= bitMaskDec;
      } else if (column < 0 || column >= FIELD_WIDTH) {
        fieldMask |= bitMaskDec;
      } else if (row >= 0 && playField[row][column] != 0) {
        fieldMask |= bitMaskDec;
      }
      bitMaskDec >>= 1;
    }
  }
  return (fieldMask & pieceMask) != 0;
}
