#include "go_asm.h"
#include "textflag.h"

// func cosinesVNNI(dst []float32, query, data []byte, rows []uint32, scale float32, bias int32)
TEXT ·cosinesVNNI(SB), NOSPLIT, $0-104
	MOVQ         dst_base+0(FP), DI
	MOVQ         query_base+24(FP), SI
	MOVQ         query_len+32(FP), DX     // the stride
	MOVQ         data_base+48(FP), R8
	MOVQ         rows_base+72(FP), R9
	MOVQ         rows_len+80(FP), CX
	VMOVSS       scale+96(FP), X4
	MOVL         bias+100(FP), AX
	NEGL         AX
	VMOVD        AX, X6                   // each sum starts from here
	MOVL         $const_unsignedShift, AX
	VPBROADCASTB AX, Z5

row:
	MOVL      (R9), AX
	IMULQ     DX, AX
	ADDQ      R8, AX
	VMOVDQA32 Z6, Z0
	XORQ      BX, BX

line:
	VPXORD   (AX)(BX*1), Z5, Z1
	VPDPBUSD (SI)(BX*1), Z1, Z0
	ADDQ     $64, BX
	CMPQ     BX, DX
	JB       line

	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDD        X1, X0, X0
	VPSHUFD       $0x4e, X0, X1
	VPADDD        X1, X0, X0
	VPSHUFD       $0xb1, X0, X1
	VPADDD        X1, X0, X0
	VCVTDQ2PS     X0, X0
	VMULSS        -8(AX)(DX*1), X0, X0
	VMULSS        X4, X0, X0
	VMOVSS        X0, (DI)
	ADDQ          $4, DI
	ADDQ          $4, R9
	DECQ          CX
	JNZ           row
	VZEROUPPER
	RET

// The tile kernel takes eight rows at a time. Each row has a pointer and two
// registers of sums, with a lane for each of the 32 queries.
#define EACH_ROW(DO) \
	DO(0, R8, Z0, Z1);    \
	DO(1, R9, Z2, Z3);    \
	DO(2, R10, Z4, Z5);   \
	DO(3, R11, Z6, Z7);   \
	DO(4, R12, Z8, Z9);   \
	DO(5, R13, Z10, Z11); \
	DO(6, R14, Z12, Z13); \
	DO(7, R15, Z14, Z15)

#define BEGIN(i, row, low, high) \
	MOVL   (i*4)(AX), row; \
	IMULQ  DX, row;        \
	ADDQ   BX, row;        \
	VPXORD low, low, low;  \
	VPXORD high, high, high

// STEP multiplies four codes of a row by the same four of every query.
#define STEP(i, row, low, high) \
	VPBROADCASTD (row)(BX*1), Z18; \
	VPDPBUSD     Z18, Z16, low;    \
	VPDPBUSD     Z18, Z17, high

#define FINISH_HALF(i, half, row, sums, scales, floors) \
	VPSUBD.BCST -4(row)(DX*1), sums, sums; \
	VCVTDQ2PS   sums, sums;                \
	VMULPS.BCST -8(row)(DX*1), sums, sums; \
	VMULPS      scales, sums, sums;        \
	VMOVUPS     sums, (i*128+half*64)(BX); \
	VCMPPS      $13, floors, sums, K1;     \
	KMOVW       K1, (i*4+half*2)(AX)

#define FINISH(i, row, low, high) \
	FINISH_HALF(i, 0, row, low, Z20, Z22); \
	FINISH_HALF(i, 1, row, high, Z21, Z23)

// func tileVNNI(t *tile, interleaved [][BatchSize]uint32, data []byte, rows []uint32, stride int)
TEXT ·tileVNNI(SB), NOSPLIT, $0-88
	MOVQ    t+0(FP), AX
	VMOVUPS tile_scales(AX), Z20
	VMOVUPS tile_scales+64(AX), Z21
	VMOVUPS tile_floors(AX), Z22
	VMOVUPS tile_floors+64(AX), Z23
	MOVQ    stride+80(FP), DX
	XORQ    DI, DI                  // rows done

group:
	MOVQ rows_base+56(FP), AX
	LEAQ (AX)(DI*4), AX
	MOVQ data_base+32(FP), BX
	EACH_ROW(BEGIN)
	MOVQ interleaved_base+8(FP), SI
	MOVQ interleaved_len+16(FP), CX
	SHLQ $2, CX                     // the codes to read from each row
	XORQ BX, BX

step:
	VMOVDQU32 (SI), Z16
	VMOVDQU32 64(SI), Z17
	EACH_ROW(STEP)
	ADDQ      $4, BX
	ADDQ      $128, SI
	CMPQ      BX, CX
	JB        step

	MOVQ t+0(FP), AX
	MOVQ DI, BX
	SHLQ $7, BX
	LEAQ tile_cosines(AX)(BX*1), BX
	LEAQ tile_reached(AX)(DI*4), AX
	EACH_ROW(FINISH)
	ADDQ $8, DI
	CMPQ DI, rows_len+64(FP)
	JB   group
	VZEROUPPER
	RET
