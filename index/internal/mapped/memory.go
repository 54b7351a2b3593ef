package mapped

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Number is a type that files hold in the processor's byte order, which is
// little-endian on every platform that slotd is built for.
type Number interface {
	~uint8 | ~uint32 | ~uint64 | ~float32
}

// Bytes views numbers as bytes, without a copy.
func Bytes[T Number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0))))
}

// Numbers views suitably aligned bytes as numbers, without a copy.
func Numbers[T Number](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// Memory is a growing buffer outside the Go heap, where its size does not delay
// garbage collection and huge pages make it quick to fill.
type Memory struct {
	data []byte
}

// Reserve makes room for size bytes in all. Room that is never written costs nothing.
func (m *Memory) Reserve(size int) error {
	if size <= cap(m.data) {
		return nil
	}
	larger, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return fmt.Errorf("reserve %d bytes of memory: %w", size, err)
	}
	preferHugePages(larger)
	larger = larger[:copy(larger, m.data)]
	err = m.Close()
	m.data = larger
	return err
}

// Extend appends size zeros and gives them. They are valid until m next changes.
func (m *Memory) Extend(size int) ([]byte, error) {
	start := len(m.data)
	if start+size > cap(m.data) {
		if err := m.Reserve(2*start + size); err != nil {
			return nil, err
		}
	}
	m.data = m.data[:start+size]
	return m.data[start:], nil
}

// Write appends p.
func (m *Memory) Write(p []byte) (int, error) {
	room, err := m.Extend(len(p))
	return copy(room, p), err
}

// Bytes is all that was written. It is valid until m next changes.
func (m *Memory) Bytes() []byte { return m.data }

// Close frees the memory.
func (m *Memory) Close() error {
	data := m.data[:cap(m.data)]
	if m.data = nil; len(data) == 0 {
		return nil
	}
	return unix.Munmap(data)
}
