package when

import "testing"

func FuzzTime(f *testing.F) {
	for _, seed := range []string{"2024-03-15T14:30:00.5+01:00", "Fri, 15 Mar 2024 2:30 pm GMT", "1710513000.25", "1.7e12", "15/03/2024"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if parsed, err := Parse(s, DayFirst); err == nil {
			again, err := Parse(parsed.Format("2006-01-02 15:04:05.999999999"), "")
			if err != nil || !again.Equal(parsed) {
				t.Errorf("%q gave %v, and then %v, %v", s, parsed, again, err)
			}
		}
	})
}
