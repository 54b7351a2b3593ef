// Package mapped writes and memory-maps versioned, checksummed files of flat arrays.
//
// A file is its sections, each aligned to a cache line, then a JSON footer that
// describes them, then the footer's length, its checksum and a magic string. The
// description comes last so that a section can be streamed out before its size is known.
package mapped

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sys/unix"
)

const (
	magic     = "slotdmap"
	tailSize  = 8 + 8 + len(magic)
	alignment = 64
)

// Why Open refuses a file.
var (
	ErrDamaged = errors.New("is damaged or cut short")
	ErrVersion = errors.New("was written by another version of slotd")
)

// A Check says how much of a file Open reads to find damage.
type Check int

const (
	// Quick checks the footer and the length, and the content too if the file
	// was touched after it was written.
	Quick Check = iota
	// Full always checks the content.
	Full
)

type footer[M any] struct {
	Format   string `json:"format"`
	Sizes    []int  `json:"sizes"`
	Checksum uint64 `json:"checksum"`
	Written  int64  `json:"written"` // the file's modification time, in seconds
	Meta     M      `json:"meta"`
}

// A File is a read-only mapping. M is what its writer had to say about the sections.
type File[M any] struct {
	Meta     M
	Sections [][]byte
	Checksum uint64 // equal to Checksum(Sections...)
	data     []byte
}

// Open maps a file that a Writer made with the same format string.
func Open[M any](path, format string, check Check) (*File[M], error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < int64(tailSize) {
		return nil, fmt.Errorf("%s %w", path, ErrDamaged)
	}
	data, err := unix.Mmap(int(source.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", path, err)
	}
	preferHugePages(data)
	f := &File[M]{data: data}
	written, err := f.parse(format)
	if err == nil && (check == Full || info.ModTime().UnixNano() != written*1e9) && Checksum(f.Sections...) != f.Checksum {
		err = ErrDamaged
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), f.Close())
	}
	return f, nil
}

func (f *File[M]) parse(format string) (written int64, err error) {
	body, tail := f.data[:len(f.data)-tailSize], f.data[len(f.data)-tailSize:]
	length := binary.LittleEndian.Uint64(tail)
	if !bytes.HasSuffix(tail, []byte(magic)) || length > uint64(len(body)) {
		return 0, ErrDamaged
	}
	body, text := body[:len(body)-int(length)], body[len(body)-int(length):]
	if xxhash.Sum64(text) != binary.LittleEndian.Uint64(tail[8:]) {
		return 0, ErrDamaged
	}
	var foot footer[M]
	if json.Unmarshal(text, &foot) != nil || foot.Format != format {
		return 0, ErrVersion
	}
	for _, size := range foot.Sizes {
		if size < 0 || size > len(body)-padding(size) {
			return 0, ErrDamaged
		}
		f.Sections, body = append(f.Sections, body[:size:size]), body[size+padding(size):]
	}
	if len(body) > 0 {
		return 0, ErrDamaged
	}
	f.Meta, f.Checksum = foot.Meta, foot.Checksum
	return foot.Written, nil
}

// Close unmaps the file. Nothing may use its sections afterwards.
func (f *File[M]) Close() error { return unix.Munmap(f.data) }

// Checksum is the checksum that a file of these sections has.
func Checksum(sections ...[]byte) uint64 {
	digest := xxhash.New()
	for _, section := range sections {
		_, _ = digest.Write(section) // it never fails
	}
	return digest.Sum64()
}

func padding(size int) int { return -size & (alignment - 1) }
