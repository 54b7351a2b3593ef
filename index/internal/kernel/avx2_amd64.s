#include "textflag.h"

// FOLD combines the eight lanes of y into the lowest lane of x, its lower half.
#define FOLD(OP, y, x) \
	VEXTRACTI128 $1, y, X14; \
	OP           X14, x, x;  \
	VPSHUFD      $0x4e, x, X14; \
	OP           X14, x, x;  \
	VPSHUFD      $0xb1, x, X14; \
	OP           X14, x, x

// func peakAVX2(vector []float32) uint32
TEXT ·peakAVX2(SB), NOSPLIT, $0-28
	MOVQ     vector_base+0(FP), SI
	MOVQ     vector_len+8(FP), CX
	VPCMPEQD Y1, Y1, Y1
	VPSRLD   $1, Y1, Y1            // every bit but the sign
	VPXOR    Y0, Y0, Y0
	JMP      test

next:
	VPAND   (SI), Y1, Y2
	VPMAXUD Y2, Y0, Y0
	ADDQ    $32, SI

test:
	SUBQ  $8, CX
	JGE   next
	FOLD(VPMAXUD, Y0, X0)
	VMOVD X0, AX
	MOVL  AX, ret+24(FP)
	VZEROUPPER
	RET

// func roundAVX2(codes []byte, vector []float32, factor float32) (sum, squares int32)
TEXT ·roundAVX2(SB), NOSPLIT, $0-64
	MOVQ         codes_base+0(FP), DI
	MOVQ         vector_base+24(FP), SI
	MOVQ         vector_len+32(FP), CX
	VBROADCASTSS factor+48(FP), Y4
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	JMP          test

next:
	VMULPS       (SI), Y4, Y2
	VCVTPS2DQ    Y2, Y2
	VPADDD       Y2, Y0, Y0
	VPMULLD      Y2, Y2, Y3
	VPADDD       Y3, Y1, Y1
	VEXTRACTI128 $1, Y2, X3
	VPACKSSDW    X3, X2, X2
	VPACKSSWB    X2, X2, X2
	VMOVQ        X2, (DI)
	ADDQ         $32, SI
	ADDQ         $8, DI

test:
	SUBQ  $8, CX
	JGE   next
	FOLD(VPADDD, Y0, X0)
	FOLD(VPADDD, Y1, X1)
	VMOVD X0, AX
	MOVL  AX, sum+56(FP)
	VMOVD X1, AX
	MOVL  AX, squares+60(FP)
	VZEROUPPER
	RET

// DOT32 adds 32 products to sum. VPMADDUBSW wants one side unsigned, so the
// query's signs move to the row. Codes stop at 127, so it never saturates.
#define DOT32(offset, sum) \
	VMOVDQU    offset(SI)(BX*1), Y2; \
	VMOVDQU    offset(AX)(BX*1), Y3; \
	VPSIGNB    Y2, Y3, Y3; \
	VPABSB     Y2, Y2;     \
	VPMADDUBSW Y3, Y2, Y2; \
	VPMADDWD   Y5, Y2, Y2; \
	VPADDD     Y2, sum, sum

// func cosinesAVX2(dst []float32, query, data []byte, rows []uint32, scale float32)
TEXT ·cosinesAVX2(SB), NOSPLIT, $0-100
	MOVQ     dst_base+0(FP), DI
	MOVQ     query_base+24(FP), SI
	MOVQ     query_len+32(FP), DX   // the stride
	MOVQ     data_base+48(FP), R8
	MOVQ     rows_base+72(FP), R9
	MOVQ     rows_len+80(FP), CX
	VMOVSS   scale+96(FP), X4
	VPCMPEQW Y5, Y5, Y5
	VPSRLW   $15, Y5, Y5            // ones

row:
	MOVL  (R9), AX
	IMULQ DX, AX
	ADDQ  R8, AX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	XORQ  BX, BX

line:
	DOT32(0, Y0)
	DOT32(32, Y1)
	ADDQ $64, BX
	CMPQ BX, DX
	JB   line

	VPADDD    Y1, Y0, Y0
	FOLD(VPADDD, Y0, X0)
	VCVTDQ2PS X0, X0
	VMULSS    -8(AX)(DX*1), X0, X0
	VMULSS    X4, X0, X0
	VMOVSS    X0, (DI)
	ADDQ      $4, DI
	ADDQ      $4, R9
	DECQ      CX
	JNZ       row
	VZEROUPPER
	RET

// func prefetchRows(data []byte, stride int, rows []uint32)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVQ data_base+0(FP), R8
	MOVQ stride+24(FP), DX
	MOVQ rows_base+32(FP), R9
	MOVQ rows_len+40(FP), CX
	JMP  test

row:
	MOVL  (R9), AX
	IMULQ DX, AX
	ADDQ  R8, AX
	LEAQ  (AX)(DX*1), BX
	ADDQ  $4, R9

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, BX
	JB         line

test:
	DECQ CX
	JGE  row
	RET

// func PrefetchPair(lines *[32]uint32)
TEXT ·PrefetchPair(SB), NOSPLIT, $0-8
	MOVQ       lines+0(FP), AX
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	RET
