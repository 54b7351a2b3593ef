package english

// IsStreetWord reports whether word may end the name of a street: "road", "ave".
func IsStreetWord(word string) bool {
	switch word {
	case "street", "st", "road", "rd", "avenue", "ave", "lane", "ln", "drive", "dr", "boulevard", "blvd", "way",
		"court", "close", "terrace", "crescent", "highway", "parkway", "plaza", "square", "circle":
		return true
	}
	return false
}

// IsTitle reports whether word stands before a person's name: "mrs".
func IsTitle(word string) bool {
	switch word {
	case "mr", "mrs", "ms", "miss", "mister", "dr", "doctor":
		return true
	}
	return false
}
