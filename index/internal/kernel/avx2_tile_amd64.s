#include "go_asm.h"
#include "textflag.h"

// The codes are widened to 16 bits here. Bytes would need their signs moved, by the same units that multiply.

#define BEGIN(i, row, a, b, c, d) \
	MOVL  (i*4)(R13)(DI*4), row; \
	IMULQ DX, row;               \
	ADDQ  R12, row;              \
	VPXOR a, a, a;               \
	VPXOR b, b, b;               \
	VPXOR c, c, c;               \
	VPXOR d, d, d

#define WIDEN(i, row) \
	VPMOVSXBW (row)(BX*1), Y8; \
	VMOVDQU   Y8, (i*2*const_MaxDim)(R10)(BX*2)

// STEP multiplies two codes of both rows by the same two of eight queries.
#define STEP(part, first, second) \
	VMOVDQU  (part*32)(SI), Y10; \
	VPMADDWD Y10, Y8, Y11;       \
	VPMADDWD Y10, Y9, Y12;       \
	VPADDD   Y11, first, first;  \
	VPADDD   Y12, second, second

#define FINISH_PART(i, part, sums) \
	VCVTDQ2PS sums, sums;                              \
	VMULPS    Y8, sums, sums;                          \
	VMULPS    (tile_scales+part*32)(AX), sums, sums;   \
	VMOVUPS   sums, (i*128+part*32)(BX);               \
	VCMPPS    $13, (tile_floors+part*32)(AX), sums, Y9; \
	VMOVMSKPS Y9, R11;                                 \
	MOVB      R11, (tile_reached+i*4+part)(AX)(DI*4)

#define FINISH(i, row, a, b, c, d) \
	VBROADCASTSS -8(row)(DX*1), Y8; \
	FINISH_PART(i, 0, a);           \
	FINISH_PART(i, 1, b);           \
	FINISH_PART(i, 2, c);           \
	FINISH_PART(i, 3, d)

// func tileAVX2(t *tile, interleaved [][BatchSize]uint32, data []byte, rows []uint32, stride int)
TEXT ·tileAVX2(SB), 0, $16384-88 // the frame holds two wide rows
	MOVQ t+0(FP), AX
	MOVQ interleaved_len+16(FP), CX
	SHLQ $1, CX                     // the codes to read from each row
	MOVQ data_base+32(FP), R12
	MOVQ rows_base+56(FP), R13
	MOVQ stride+80(FP), DX
	MOVQ SP, R10
	XORQ DI, DI                     // rows done

pair:
	BEGIN(0, R8, Y0, Y1, Y2, Y3)
	BEGIN(1, R9, Y4, Y5, Y6, Y7)
	XORQ BX, BX

widen:
	WIDEN(0, R8)
	WIDEN(1, R9)
	ADDQ $16, BX
	CMPQ BX, CX
	JB   widen

	MOVQ interleaved_base+8(FP), SI
	XORQ BX, BX

step:
	VBROADCASTSS (R10)(BX*2), Y8
	VBROADCASTSS (2*const_MaxDim)(R10)(BX*2), Y9
	STEP(0, Y0, Y4)
	STEP(1, Y1, Y5)
	STEP(2, Y2, Y6)
	STEP(3, Y3, Y7)
	ADDQ         $2, BX
	ADDQ         $128, SI
	CMPQ         BX, CX
	JB           step

	MOVQ DI, BX
	SHLQ $7, BX
	LEAQ tile_cosines(AX)(BX*1), BX
	FINISH(0, R8, Y0, Y1, Y2, Y3)
	FINISH(1, R9, Y4, Y5, Y6, Y7)
	ADDQ $2, DI
	CMPQ DI, rows_len+64(FP)
	JB   pair
	VZEROUPPER
	RET
