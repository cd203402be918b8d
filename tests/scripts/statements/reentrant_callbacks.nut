let hero = { hp = 1, hooks = [] }
hero.hurt <- function(n) {
  this.hp -= n
  this.hooks.each(@(hook) hook())
}
hero.hooks.append(function() { if (hero.hp <= 0) hero.hp = 5 })
hero.hurt(3)
println(hero.hp) // expect: 5
