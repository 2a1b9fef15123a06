{{ assoc.rules(ref('weekend_itemsets'), min_confidence=0.5) }}
