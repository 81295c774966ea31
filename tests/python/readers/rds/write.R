# Writes the two layouts of rtweet that test_collectors.py reads: Rscript write.R
ids <- paste0("130753065451983257", 1:4)
at <- as.POSIXct("2024-03-15 21:30:45", tz = "Asia/Tokyo") + 60 * 0:3
text <- c("Café 🌊", "RT @ann: Café…", "So true", "@ann why?")
users <- data.frame(id_str = c("7", "8", "9", "8"), screen_name = c("ann", "bob", "cy", "bob"))
at_row <- function(row, value) replace(rep(NA_character_, 4), row, value)

flat <- tibble::tibble(
  user_id = users$id_str, status_id = ids, created_at = at, screen_name = users$screen_name,
  text = text, is_retweet = 1:4 == 2, is_quote = 1:4 == 3, favorite_count = c(3L, NA, 0L, 0L),
  reply_to_status_id = at_row(4, ids[1]), reply_to_user_id = at_row(4, "7"),
  retweet_status_id = at_row(2, ids[1]), retweet_user_id = at_row(2, "7"),
  retweet_text = at_row(2, text[1]), quoted_status_id = at_row(3, ids[1]),
  quoted_user_id = at_row(3, "7"), lang = factor(c("fr", "fr", "en", "en")),
  hashtags = list(c("sea", "tide"), NA, NA, NA),
  coords_coords = c(list(c(2.5, 48)), rep(list(c(NA_real_, NA_real_)), 3))
)
saveRDS(flat, "rtweet_0.7.rds")

parent <- data.frame(id_str = ids[1], full_text = text[1])
parent$user <- users[1, ]
nested <- tibble::tibble(
  created_at = at, id = as.numeric(ids), id_str = ids, full_text = text,
  in_reply_to_status_id = as.numeric(at_row(4, ids[1])),
  in_reply_to_status_id_str = at_row(4, ids[1]), in_reply_to_user_id_str = at_row(4, "7"),
  is_quote_status = 1:4 == 3, quoted_status_id_str = at_row(3, ids[1]),
  retweeted_status = list(NA, parent, NA, NA), quoted_status = list(NA, NA, parent, NA),
  entities = rep(list(list(hashtags = data.frame(text = NA, indices = I(list(NA))))), 4),
  lang = c("fr", "fr", "en", "en"), text = text
)
attr(nested, "users") <- users
saveRDS(nested, "rtweet_1.0.rds", compress = "xz")
