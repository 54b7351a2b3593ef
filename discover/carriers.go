package discover

import "slotd/english"

// markCarriers finds the words that only say what a value is of. Frequency alone
// would miss those of a task that is a small part of the stream.
func (c *corpus) markCarriers() {
	const fewestValues = 3
	answers := map[*word]int{}
	for _, s := range c.said {
		if w := soleContent(s); w != nil {
			answers[w] += s.times
		}
	}
	followed := map[*word]map[*word]bool{}
	for _, s := range c.said {
		for i := 1; i < len(s.tokens); i++ {
			if value, next := s.tokens[i-1].word, s.tokens[i]; answers[value] >= fewestMentions && next.content() && !next.name && next.mostly(english.Noun) {
				if followed[next.word] == nil {
					followed[next.word] = map[*word]bool{}
				}
				followed[next.word][value] = true
			}
		}
	}
	for w, values := range followed {
		w.carrier = len(values) >= fewestValues
	}
}

// soleContent gives the only content word of a sentence, or nil.
func soleContent(s *sentence) (sole *word) {
	for _, t := range s.tokens {
		if t.content() {
			if sole != nil {
				return nil
			}
			sole = t.word
		}
	}
	return sole
}
