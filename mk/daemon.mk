# Benchmarks of the whole binary on real calls. They need SLOTD_SHARED and SLOTD_REAL_VECTORS.
.PHONY: bench-induce bench-regroup

bench-induce: ## time `slotd induce` on dstc2-asr
	go test ./cli -run '^$$' -bench Induce -benchtime 10x

bench-regroup: ## time a regrouping with a million utterances stored, under load
	go test ./cli -run '^$$' -bench Regrouping -benchtime 3x
