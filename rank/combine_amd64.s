#include "textflag.h"

// Each pass over the rows sums four lanes, each a register wide. A lane that would run
// past the end is moved back to end there, and repeats a few columns' sums.

// LANE sets r to the byte offset of a lane: so far after R8, and DX at most.
#define LANE(after, r) \
	LEAQ    after(R8), r; \
	CMPQ    r, DX;        \
	CMOVQGT DX, r

// ADD adds the lane at offset r of the row at AX, times weight, to sum.
#define ADD(r, sum, weight, product) \
	VMULPD (AX)(r*1), weight, product; \
	VADDPD product, sum, sum

// COMBINE is the whole function, for registers of so many bytes.
#define COMBINE(bytes, a, b, c, d, weight, product) \
	MOVQ         out_len+8(FP), R12;      \
	SHLQ         $3, R12;                 \ // bytes in a row
	MOVQ         rows_base+24(FP), SI;    \
	MOVQ         rows_len+32(FP), CX;     \
	MOVQ         weights_base+48(FP), DI; \
	MOVQ         x_base+72(FP), R13;      \
	XORQ         R8, R8;                  \
pass:                                     \
	LEAQ         -bytes(R12), DX;         \
	LANE(bytes, R9);                      \
	LANE((2*bytes), R10);                 \
	LANE((3*bytes), R11);                 \
	CMPQ         R8, DX;                  \
	CMOVQGT      DX, R8;                  \
	VXORPD       a, a, a;                 \
	VXORPD       b, b, b;                 \
	VXORPD       c, c, c;                 \
	VXORPD       d, d, d;                 \
	XORQ         BX, BX;                  \
	JMP          more;                    \
row:                                      \
	MOVL         (SI)(BX*4), AX;          \
	IMULQ        R12, AX;                 \
	ADDQ         R13, AX;                 \
	VBROADCASTSD (DI)(BX*8), weight;      \
	ADD(R8, a, weight, product);          \
	ADD(R9, b, weight, product);          \
	ADD(R10, c, weight, product);         \
	ADD(R11, d, weight, product);         \
	INCQ         BX;                      \
more:                                     \
	CMPQ         BX, CX;                  \
	JLT          row;                     \
	MOVQ         out_base+0(FP), AX;      \
	VMOVUPD      a, (AX)(R8*1);           \
	VMOVUPD      b, (AX)(R9*1);           \
	VMOVUPD      c, (AX)(R10*1);          \
	VMOVUPD      d, (AX)(R11*1);          \
	ADDQ         $(4*bytes), R8;          \
	CMPQ         R8, R12;                 \
	JLT          pass;                    \
	VZEROUPPER;                           \
	RET

// func combineAVX(out []float64, rows []int32, weights, x []float64)
TEXT ·combineAVX(SB), NOSPLIT, $0-96
	COMBINE(32, Y0, Y1, Y2, Y3, Y4, Y5)

// func combineAVX512(out []float64, rows []int32, weights, x []float64)
TEXT ·combineAVX512(SB), NOSPLIT, $0-96
	COMBINE(64, Z0, Z1, Z2, Z3, Z4, Z5)
