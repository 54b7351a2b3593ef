package mapped

import "golang.org/x/sys/unix"

// preferHugePages spares random reads most of their TLB misses. It is only advice.
func preferHugePages(data []byte) { _ = unix.Madvise(data, unix.MADV_HUGEPAGE) }
