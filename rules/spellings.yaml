# What people type, and what they mean. Applied to whole words, in any case, before every other rule.
spellings:
  whats: what's
  whos: who's
  wheres: where's
  whens: when's
  hows: how's
  whys: why's
  whatre: what're
  thats: that's
  theres: there's
  heres: here's
  hes: he's
  shes: she's
  im: I'm
  ive: I've
  youre: you're
  youve: you've
  youd: you'd
  youll: you'll
  theyre: they're
  theyve: they've
  weve: we've
  isnt: isn't
  arent: aren't
  wasnt: wasn't
  werent: weren't
  dont: don't
  doesnt: doesn't
  didnt: didn't
  hasnt: hasn't
  havent: haven't
  hadnt: hadn't
  cant: can't
  couldnt: couldn't
  wont: won't
  wouldnt: wouldn't
  shouldnt: shouldn't
  mustnt: mustn't
  aint: ain't
  wht: what
  whta: what
  waht: what
  wats: what's
  wich: which
  whcih: which
  wher: where
  hwo: how
  pls: please
  plz: please

word_lists:
  # The shipped model takes an unknown word for a slip if it is one key from a common word. These are meant as typed.
  not_typos:
    [magento, cpu, ide, livecd, cron, meta, addin, addins, ta, qmake, cmake, caml, est, stdin, eh, codec, codecs, su, ist, dei,
     systemd, struct, aspectj, extender, logon, openid, hda, startx, foldr, const, chown, internals, scoped, aws, clojure,
     thingy, novell, nicer, param, accessor, checkin, mingw, otp, gradle, linter, combi, skoda, lien, hsa, vt, hallo, danke,
     noone, texting, witcher, unban]
