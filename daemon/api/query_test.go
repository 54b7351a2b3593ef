package api

import (
	"errors"
	"net/url"
	"testing"
)

// FuzzQuery holds that a query is refused as the asker's fault, or is one that a Client can ask.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{"", "model=neisim%3Aglove&alpha=0.5&neighbors=20&clusters=3&values=2&brief", "alpha=NaN", "values=-1", "clusters="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		values, _ := url.ParseQuery(text) // as a request's Query does
		q, err := ParseQuery(values)
		if err != nil {
			if refused, ok := errors.AsType[*Error](err); !ok || !refused.Usage {
				t.Errorf("%v is no fault of usage", err)
			}
			return
		}
		if again, err := ParseQuery(q.encode()); err != nil || again.encode().Encode() != q.encode().Encode() || q.Values < 0 {
			t.Errorf("%v came back as %v (error: %v)", q.encode(), again.encode(), err)
		}
	})
}
