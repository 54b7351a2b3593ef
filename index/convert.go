package index

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"slotd/index/builtin"
	"slotd/index/internal/kernel"
	"slotd/index/internal/mapped"
	"slotd/index/internal/vecfile"
	"slotd/internal/parallel"
)

// Builtin is the name of the embedded set.
const Builtin = "builtin"

// StageConvert is the stage of Progress in which a vector file is read. It counts bytes.
const StageConvert = "converting"

// A Source is a vector file in one of the published formats.
type Source struct {
	Path   string `json:"path"`
	Member string `json:"member,omitempty"` // the file to take from a zip archive that has several
	Limit  int    `json:"limit,omitempty"`  // keep only the first words; 0 keeps all
}

// convert streams a file's encoded rows to out and gives their words. Of a word
// that is repeated, the first vector is kept.
func convert(ctx context.Context, in *vecfile.Reader, source Source, out io.Writer, p Progress) (vocabulary, error) {
	const wordsPerReport = 4096
	var words vocabularyBuilder
	read := 0
	err := in.Each(ctx, func(word, row []byte) error {
		if read++; read%wordsPerReport == 1 {
			done, total := in.Progress()
			p.report(StageConvert, done, total)
		}
		if isForeign(word) {
			return nil
		}
		if !utf8.Valid(word) { // word2vec cuts long words, even inside a character
			word = bytes.ToValidUTF8(word, []byte(string(utf8.RuneError)))
		}
		if added, err := words.add(word); !added {
			return err
		}
		if _, err := out.Write(row); err != nil {
			return err
		}
		switch {
		case len(words.ends) == source.Limit:
			return vecfile.ErrEnough
		case len(words.ends) > vecfile.MaxWords:
			return fmt.Errorf("%s has more than %d words", source.Path, vecfile.MaxWords)
		}
		return nil
	})
	if err != nil {
		return vocabulary{}, err
	}
	if len(words.ends) == 0 {
		return vocabulary{}, fmt.Errorf("%s has no English word with a vector", source.Path)
	}
	done, _ := in.Progress()
	p.report(StageConvert, done, done)
	return words.vocabulary, nil
}

// convertInMemory makes a set from a file and writes nothing.
func convertInMemory(ctx context.Context, name string, source Source, p Progress) (*Set, error) {
	in, err := vecfile.Open(source.Path, source.Member)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	rows := new(mapped.Memory)
	_, size := in.Progress()
	if err := rows.Reserve(int(size / 3)); err != nil { // enough for most files; it grows for the rest
		return nil, err
	}
	words, err := convert(ctx, in, source, rows, p)
	if err != nil {
		return nil, errors.Join(err, rows.Close())
	}
	return newSet(name, kernel.Matrix{Data: rows.Bytes(), Dim: in.Dim}, words, rows), nil
}

// loadBuiltin unpacks the embedded vectors.
func loadBuiltin(ctx context.Context) (*Set, error) {
	const rowsPerJob = 8192
	packed, rows := builtin.Open(), new(mapped.Memory)
	data, err := rows.Extend(packed.Len * kernel.Stride(packed.Dim))
	if err != nil {
		return nil, err
	}
	matrix := kernel.Matrix{Data: data, Dim: packed.Dim}
	var words vocabularyBuilder
	// The embedded data is fixed and tested, so neither add nor Encode can fail.
	err = parallel.Jobs(ctx, 2+packed.Len/rowsPerJob, func(_ *struct{}, job int) {
		if job == 0 {
			for word := range packed.Words() {
				_, _ = words.add([]byte(word))
			}
			return
		}
		vector := make([]float32, packed.Dim)
		for row := (job - 1) * rowsPerJob; row < min(job*rowsPerJob, packed.Len); row++ {
			packed.Decode(vector, row)
			_ = kernel.Encode(matrix.Row(uint32(row)), vector)
		}
	})
	if err != nil {
		return nil, errors.Join(err, rows.Close())
	}
	return newSet(Builtin, matrix, words.vocabulary, rows), nil
}
