// Discover measures the discover model on labelled corpora, and renews the
// tables of docs/discover-quality.md. `make discover-quality` runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"slotd/index"
)

// A study has all that the experiments share.
type study struct {
	ctx           context.Context
	folder        string
	corpora       []*corpus
	real, builtin *index.Set
	draws         int
	usually       outcomes // of the usual trial, on every corpus
}

// An experiment gives the rows of one table, the headings first.
type experiment struct {
	name string
	run  func(*study) ([][]string, error)
}

var experiments = []experiment{
	{"scores", (*study).scores},
	{"conditions", (*study).conditions},
	{"curve", (*study).curve},
	{"mixed", (*study).mixed},
	{"slots", (*study).slots},
	{"ablation", (*study).ablation},
	{"families", (*study).families},
}

func main() {
	log.SetFlags(0)
	s := &study{ctx: context.Background()}
	flag.StringVar(&s.folder, "corpora", "", "the folder of labelled corpora, with harder/ inside it")
	flag.IntVar(&s.draws, "draws", 16, "how many sets of parameters to draw for leaving out a family")
	vectors := flag.String("vectors", index.Builtin, "the vectors")
	page := flag.String("page", "", "a page whose marked tables are to be renewed")
	only := flag.String("only", "", "a regular expression for the tables to make")
	flag.Parse()
	if err := s.run(*vectors, *page, *only); err != nil {
		log.Fatal(err)
	}
}

func (s *study) run(vectors, page, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if s.corpora, err = readCorpora(s.ctx, s.folder); err != nil {
		return err
	}
	if s.real, err = (index.Library{}).Load(s.ctx, vectors, nil); err != nil {
		return err
	}
	if s.builtin, err = (index.Library{}).Load(s.ctx, index.Builtin, nil); err != nil {
		return err
	}
	if s.usually, err = s.usual().onAll(s.ctx, s.corpora); err != nil {
		return err
	}
	for _, e := range experiments {
		if !wanted.MatchString(e.name) {
			continue
		}
		rows, err := e.run(s)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		fmt.Println(markdown(rows))
		if page != "" {
			if err := place(page, e.name, markdown(rows)); err != nil {
				return err
			}
		}
	}
	return nil
}

func markdown(rows [][]string) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |\n")
	}
	return lines[0] + strings.Repeat("| --- ", len(rows[0])) + "|\n" + strings.Join(lines[1:], "")
}

// place puts a table between a page's "<!-- NAME -->" and the next "<!-- end -->".
func place(page, name, table string) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	marked := regexp.MustCompile(`(?s)<!-- ` + name + ` -->.*?<!-- end -->`)
	if !marked.Match(text) {
		return fmt.Errorf("%s has no place for the table %q", page, name)
	}
	return os.WriteFile(page, marked.ReplaceAllLiteral(text, []byte("<!-- "+name+" -->\n\n"+table+"\n<!-- end -->")), 0o644)
}
