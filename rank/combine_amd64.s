#include "textflag.h"

// Each pass over the rows sums four lanes of four columns. A lane that would run
// past the end is moved back to end there, and repeats a few columns' sums.

// LANE sets r to the byte offset of a lane: so far after R8, and DX at most.
#define LANE(after, r) \
	LEAQ    after(R8), r; \
	CMPQ    r, DX;        \
	CMOVQGT DX, r

// ADD adds the lane at offset r of the row at AX, times the weight in Y4, to sum.
#define ADD(r, sum) \
	VMULPD (AX)(r*1), Y4, Y5; \
	VADDPD Y5, sum, sum

// func combineAVX(out []float64, rows []int32, weights, x []float64)
TEXT ·combineAVX(SB), NOSPLIT, $0-96
	MOVQ out_len+8(FP), R12
	SHLQ $3, R12                  // bytes in a row
	MOVQ rows_base+24(FP), SI
	MOVQ rows_len+32(FP), CX
	MOVQ weights_base+48(FP), DI
	MOVQ x_base+72(FP), R13
	XORQ R8, R8

pass:
	LEAQ   -32(R12), DX
	LANE(32, R9)
	LANE(64, R10)
	LANE(96, R11)
	CMPQ   R8, DX
	CMOVQGT DX, R8
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	XORQ   BX, BX
	JMP    more

row:
	MOVL         (SI)(BX*4), AX
	IMULQ        R12, AX
	ADDQ         R13, AX
	VBROADCASTSD (DI)(BX*8), Y4
	ADD(R8, Y0)
	ADD(R9, Y1)
	ADD(R10, Y2)
	ADD(R11, Y3)
	INCQ         BX

more:
	CMPQ BX, CX
	JLT  row

	MOVQ    out_base+0(FP), AX
	VMOVUPD Y0, (AX)(R8*1)
	VMOVUPD Y1, (AX)(R9*1)
	VMOVUPD Y2, (AX)(R10*1)
	VMOVUPD Y3, (AX)(R11*1)
	ADDQ    $128, R8
	CMPQ    R8, R12
	JLT     pass
	VZEROUPPER
	RET
