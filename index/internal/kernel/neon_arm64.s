#include "textflag.h"

// Go's assembler lacks these instructions. Their operands are register numbers.
#define SMULL(n, m, d)  WORD $(0x0e20c000 | (m)<<16 | (n)<<5 | (d)) // smull  vd.8h, vn.8b, vm.8b
#define SMLAL2(n, m, d) WORD $(0x4e208000 | (m)<<16 | (n)<<5 | (d)) // smlal2 vd.8h, vn.16b, vm.16b
#define SADALP(n, d)    WORD $(0x4e606800 | (n)<<5 | (d))           // sadalp vd.4s, vn.8h

// DOT16 adds 16 products to sum. Codes stop at 127, so two products fit 16 bits.
#define DOT16(query, row, pairs, sum) \
	SMULL(query, row, pairs);  \
	SMLAL2(query, row, pairs); \
	SADALP(pairs, sum)

// func cosinesNEON(dst []float32, query, data []byte, rows []uint32, scale float32)
TEXT ·cosinesNEON(SB), NOSPLIT, $0-100
	MOVD  dst_base+0(FP), R0
	MOVD  query_base+24(FP), R1
	MOVD  query_len+32(FP), R2  // the stride
	MOVD  data_base+48(FP), R3
	MOVD  rows_base+72(FP), R4
	MOVD  rows_len+80(FP), R5
	FMOVS scale+96(FP), F31

row:
	MOVWU.P 4(R4), R6
	MADD    R2, R3, R6, R6
	MOVD    R1, R7
	MOVD    R2, R8
	VEOR    V16.B16, V16.B16, V16.B16
	VEOR    V17.B16, V17.B16, V17.B16

line:
	VLD1.P 64(R7), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(R6), [V4.B16, V5.B16, V6.B16, V7.B16]
	DOT16(0, 4, 20, 16)
	DOT16(1, 5, 21, 17)
	DOT16(2, 6, 22, 16)
	DOT16(3, 7, 23, 17)
	SUBS   $64, R8
	BNE    line

	VADD    V17.S4, V16.S4, V16.S4
	VADDV   V16.S4, V16
	VMOV    V16.S[0], R8
	SCVTFWS R8, F0
	FMOVS   -8(R6), F1
	FMULS   F1, F0
	FMULS   F31, F0
	FMOVS.P F0, 4(R0)
	SUBS    $1, R5
	BNE     row
	RET

// func prefetchRows(data []byte, stride int, rows []uint32)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVD data_base+0(FP), R3
	MOVD stride+24(FP), R2
	MOVD rows_base+32(FP), R4
	MOVD rows_len+40(FP), R5
	B    test

row:
	MOVWU.P 4(R4), R6
	MADD    R2, R3, R6, R6
	MOVD    R2, R8

line:
	PRFM (R6), PLDL1KEEP
	ADD  $64, R6
	SUBS $64, R8
	BNE  line

test:
	SUBS $1, R5
	BGE  row
	RET

// func PrefetchPair(lines *[32]uint32)
TEXT ·PrefetchPair(SB), NOSPLIT, $0-8
	MOVD lines+0(FP), R0
	PRFM (R0), PLDL1KEEP
	PRFM 64(R0), PLDL1KEEP
	RET
